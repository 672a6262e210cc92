import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Icon } from './icon.tsx';

export interface PageProps {
  title: string;
  description?: ReactNode;
  /** The pages above this one, outermost first. */
  trail?: { to: string; label: string }[];
  actions?: ReactNode;
  children?: ReactNode;
}

export const Page = ({ title, description, trail, actions, children }: PageProps): ReactNode => (
  <div className="page">
    <title>{`${title} · Closebook`}</title>
    <div className="page-head">
      <div>
        {trail && (
          <nav className="trail" aria-label="Breadcrumb">
            {trail.map(({ to, label }) => (
              <Link key={to} to={to}>
                {label}
                <Icon name="right" />
              </Link>
            ))}
          </nav>
        )}
        <h1>{title}</h1>
        {description && <p className="muted">{description}</p>}
      </div>
      {actions && <div className="row no-print">{actions}</div>}
    </div>
    {children}
  </div>
);

interface CardProps {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table that runs from edge to edge. */
  flush?: boolean;
  children?: ReactNode;
}

export const Card = ({ title, description, actions, flush, children }: CardProps): ReactNode => (
  <section className="card">
    {(title || actions) && (
      <div className="card-head">
        <div>
          {title && <h2>{title}</h2>}
          {description && <p className="muted">{description}</p>}
        </div>
        {actions && <div className="row no-print">{actions}</div>}
      </div>
    )}
    <div className={flush ? 'card-flush' : 'card-body stack'}>{children}</div>
  </section>
);

/** Names and values. A value that is null, undefined or false is left out. */
export const Facts = ({ facts }: { facts: Record<string, ReactNode> }): ReactNode => (
  <dl className="facts">
    {Object.entries(facts)
      .filter(([, value]) => value !== null && value !== undefined && value !== false)
      .map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
  </dl>
);

/** One large figure. Put several in a `<div className="stats">`. */
export const Stat = (props: { label: string; value: ReactNode; unit?: string; children?: ReactNode }): ReactNode => (
  <div className="stat">
    <div className="stat-label">{props.label}</div>
    <div className="stat-value">
      {props.value} {props.unit && <span>{props.unit}</span>}
    </div>
    {props.children && <div className="stat-note">{props.children}</div>}
  </div>
);

export function Tabs(props: { label: string; tabs: { to: string; label: ReactNode; current: boolean }[] }): ReactNode {
  return (
    <nav className="tabs no-print" aria-label={props.label}>
      {props.tabs.map(({ to, label, current }) => (
        <Link key={to} to={to} aria-current={current ? 'page' : undefined}>
          {label}
        </Link>
      ))}
    </nav>
  );
}
