import type { ReactNode } from 'react';
import { Icon } from './icon.tsx';
import { Page, type PageProps } from './layout.tsx';

interface ViewPageProps extends PageProps {
  /** The server's name for the view. Without a version it is the latest one. */
  view: { label: string; version: number | null };
}

/** A page of one view's figures. Its band stays in sight while scrolling, and heads every printed sheet. */
export const ViewPage = ({ view: { label, version }, ...page }: ViewPageProps): ReactNode => (
  <div className="view-page">
    <div className="view-head">
      <p className={version ? 'view-band approved' : 'view-band latest'}>
        <Icon name={version ? 'lock' : 'clock'} />
        <strong>{label}</strong>
        <span>{version ? 'These figures never change' : 'Not an approved version: these figures can change'}</span>
      </p>
    </div>
    <Page {...page} />
  </div>
);
