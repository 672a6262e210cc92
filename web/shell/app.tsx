import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Route, Routes, useLocation, useMatch } from 'react-router';
import type { Visit } from '../../api/routes/sessions.ts';
import { api, setCsrfToken } from '../api.ts';
import { Empty, LinkButton, Loaded, Page } from '../kit/index.ts';
import { SendPage } from '../pages/send/send.tsx';
import { PAGES } from '../routes.tsx';
import { SessionContext } from '../session.ts';
import { Frame } from './frame.tsx';
import { SignIn, Welcome } from './sign-in.tsx';

async function loadVisit(): Promise<Visit> {
  const visit = await api.get('/session');
  setCsrfToken(visit.session?.csrfToken ?? '');
  return visit;
}

const NotFound = (): ReactNode => (
  <Page title="Not found">
    <Empty
      icon="info"
      title="There is no page at this address"
      action={<LinkButton to="/">Go to the overview</LinkButton>}
    />
  </Page>
);

export function App(): ReactNode {
  const visit = useQuery({ queryKey: ['/session'], queryFn: loadVisit });
  const { pathname, hash } = useLocation();
  const chased = useMatch('/send/:period')?.params.period;
  if (pathname === '/welcome') return <Welcome key={hash} secret={hash.slice(1)} />;
  if (!visit.data) return <Loaded query={visit}>{() => null}</Loaded>;
  const { session, ...ways } = visit.data;
  if (!session) return <SignIn {...ways} />;
  if (chased)
    return (
      <SessionContext value={session}>
        <SendPage period={chased} />
      </SessionContext>
    );
  return (
    <SessionContext value={session}>
      <Frame key={session.user.id}>
        <Routes>
          {PAGES.map(({ path, Component }) => (
            <Route key={path} path={path} element={<Component />} />
          ))}
          <Route path="*" element={<NotFound />} />
        </Routes>
      </Frame>
    </SessionContext>
  );
}
