import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, type Ref, useEffect, useRef, useSyncExternalStore } from 'react';
import { moment } from '../format.ts';
import { useSession } from '../session.ts';
import { Button } from './button.tsx';
import { Icon, type IconName } from './icon.tsx';

export type Tone = 'neutral' | 'info' | 'good' | 'warning' | 'bad';

export const Badge = (props: { tone?: Tone; icon?: IconName; children: ReactNode }): ReactNode => (
  <span className={`badge ${props.tone ?? 'neutral'}`}>
    {props.icon && <Icon name={props.icon} />}
    {props.children}
  </span>
);

const ICONS: Record<Tone, IconName> = { neutral: 'info', info: 'info', good: 'done', warning: 'alert', bad: 'alert' };

interface NoticeProps {
  tone?: Tone;
  title?: string;
  actions?: ReactNode;
  ref?: Ref<HTMLDivElement>;
  children?: ReactNode;
}

export const Notice = ({ tone = 'info', title, actions, ref, children }: NoticeProps): ReactNode => (
  <div ref={ref} className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
    <Icon name={ICONS[tone]} />
    <div className="notice-text">
      {title && <strong>{title}</strong>}
      {children && <div>{children}</div>}
    </div>
    {actions && <div className="row no-print">{actions}</div>}
  </div>
);

/** Scrolls itself into sight, since on a phone it may lie far from the button that was pressed. */
export function ErrorNotice({ error }: { error: Error | null }): ReactNode {
  const notice = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (error) notice.current?.scrollIntoView({ block: 'nearest' });
  }, [error]);
  return (
    error && (
      <Notice tone="bad" ref={notice}>
        {error.message}
      </Notice>
    )
  );
}

export const Empty = (props: {
  icon?: IconName;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}): ReactNode => (
  <div className="empty">
    <Icon name={props.icon ?? 'inbox'} />
    <strong>{props.title}</strong>
    {props.children && <p className="muted">{props.children}</p>}
    {props.action}
  </div>
);

export const Loading = (): ReactNode => (
  <div className="loading" role="status" aria-busy="true" aria-label="Loading">
    <span />
    <span />
    <span />
  </div>
);

/** The loading and error states of a query, and its data once it is there. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children(data: T): ReactNode }): ReactNode {
  const retry = (
    <Button small onClick={() => query.refetch()}>
      Try again
    </Button>
  );
  // What is on screen stays when a refresh fails, so that an open form is not lost.
  return (
    <>
      {query.error && (
        <Notice
          tone="bad"
          title={query.data === undefined ? 'This could not be loaded' : 'What you see may be out of date'}
          actions={retry}
        >
          {query.error.message}
        </Notice>
      )}
      {query.data === undefined ? !query.error && <Loading /> : children(query.data)}
    </>
  );
}

/** An instant, in the organisation's time zone. */
export const When = ({ at }: { at: string }): ReactNode => (
  <time dateTime={at}>{moment(at, useSession().timeZone)}</time>
);

const toasts = new EventTarget();
let shown = '';
let timer: ReturnType<typeof setTimeout> | undefined;

/** Says briefly that something was done. */
export function toast(message: string): void {
  shown = message;
  toasts.dispatchEvent(new Event('change'));
  clearTimeout(timer);
  if (message) timer = setTimeout(toast, 5000, '');
}

function watchToasts(changed: () => void): () => void {
  toasts.addEventListener('change', changed);
  return () => toasts.removeEventListener('change', changed);
}

export function Toaster(): ReactNode {
  const message = useSyncExternalStore(watchToasts, () => shown);
  return (
    <div className="toaster no-print" role="status">
      {message && (
        <p>
          <Icon name="done" />
          {message}
        </p>
      )}
    </div>
  );
}
