import { Component, type ReactNode, useEffect, useRef, useState } from 'react';
import { Link, NavLink, useLocation } from 'react-router';
import { api } from '../api.ts';
import { words } from '../format.ts';
import { Button, Icon, Notice, Toaster, toast } from '../kit/index.ts';
import mark from '../mark.svg';
import { NoticesBell } from '../pages/notices/notices.tsx';
import { paths } from '../paths.ts';
import { useGet } from '../queries.ts';
import { NAVIGATION } from '../routes.tsx';
import { isFor, useSession } from '../session.ts';

/** A fault in one screen leaves the rest of the app usable. */
class Contained extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};
  static getDerivedStateFromError = (error: Error): { error: Error } => ({ error });

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Notice
        tone="bad"
        title="This page could not be shown"
        actions={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        {this.state.error.message}
      </Notice>
    );
  }
}

const signOut = (): Promise<void> =>
  api.delete('/session').then(
    () => location.assign('/'),
    (error) => (error.code === 'unauthenticated' ? location.assign('/') : toast(error.message)),
  );

export function Frame({ children }: { children: ReactNode }): ReactNode {
  const { user, organisation } = useSession();
  const { pathname, key } = useLocation();
  // Every click on a link has a new key, so the menu also closes on the page that is open already.
  const [menuOpenAt, setMenuOpenAt] = useState<string>();
  const open = menuOpenAt === key;
  const main = useRef<HTMLElement>(null);
  const shown = useRef(pathname);
  const waiting = useGet('/items', { limit: 1 }, { refetchInterval: 60_000 }).data?.page.total;

  useEffect(() => setMenuOpenAt((at) => (at === key ? at : undefined)), [key]);

  useEffect(() => {
    if (shown.current === pathname) return;
    shown.current = pathname;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [pathname]);

  return (
    <div className="frame">
      <a className="skip" href="#main">
        Skip to the content
      </a>
      <header className="top">
        <Link className="brand" to="/">
          <img src={mark} alt="" /> Closebook
        </Link>
        <span className="organisation">
          {organisation}
          {user.sites && <span className="muted"> · only {user.sites.join(', ')}</span>}
        </span>
        <div className="row no-print">
          <NoticesBell />
          <span className="menu-button">
            <Button
              variant="quiet"
              icon="menu"
              aria-label="Menu"
              aria-expanded={open}
              onClick={() => setMenuOpenAt(open ? undefined : key)}
            />
          </span>
        </div>
      </header>
      <aside className={open ? 'side open no-print' : 'side no-print'}>
        <nav aria-label="Main">
          {NAVIGATION.filter((entry) => isFor(user, entry)).map(({ to, label, icon }) => (
            <NavLink key={to} to={to} end={to === '/'}>
              <Icon name={icon} />
              {label}
              {to === '/review' && Boolean(waiting) && <span className="count">{waiting}</span>}
            </NavLink>
          ))}
        </nav>
        <div className="account">
          <Link to={paths.settings('account')}>
            <strong>{user.name}</strong>
            <small>{words(user.role)}</small>
          </Link>
          <Button variant="quiet" small onClick={signOut}>
            Sign out
          </Button>
        </div>
      </aside>
      <main id="main" ref={main} tabIndex={-1}>
        <Contained key={pathname}>{children}</Contained>
      </main>
      <Toaster />
    </div>
  );
}
