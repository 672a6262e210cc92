import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Visit } from '../../api/routes/sessions.ts';
import { SIGN_ON_FAULTS } from '../../domain/shared/sign-on.ts';
import { api } from '../api.ts';
import { Form, LinkButton, Loading, Notice, TextField, type Values } from '../kit/index.ts';
import mark from '../mark.svg';

export const Door = ({ title, children }: { title: string; children: ReactNode }): ReactNode => (
  <main className="door">
    <title>{`${title} · Closebook`}</title>
    <div className="brand">
      <img src={mark} alt="" /> Closebook
    </div>
    <div className="card card-body stack">
      <h1>{title}</h1>
      {children}
    </div>
    <p className="muted">The monthly close for energy and emissions data</p>
  </main>
);

export const NewPassword = ({ label = 'Password' }: { label?: string }): ReactNode => (
  <TextField
    label={label}
    name="password"
    type="password"
    autoComplete="new-password"
    required
    minLength={12}
    maxLength={200}
    hint="At least 12 characters. A few unrelated words work well."
  />
);

/** Loads the app afresh, so that nothing of one person's session is left for the next. */
const enter = (path: string): Promise<never> => new Promise(() => location.replace(path));

function SingleSignOn({ to, link }: { to?: string; link?: string }): ReactNode {
  const leave = (): Promise<void> => api.post('/sign-on', { to, link }).then(({ url }) => location.assign(url));
  return <Form submit="Continue with single sign-on" onSubmit={leave} />;
}

export function SignIn({ firstRun, singleSignOn }: Omit<Visit, 'session'>): ReactNode {
  const signIn = (values: Values): Promise<never> =>
    api.post('/session', values).then(() => new Promise(() => location.reload()));
  const refused = new URLSearchParams(location.search).get('sign-on');
  const [, fault] = Object.entries(SIGN_ON_FAULTS).find(([key]) => key === refused) ?? [];
  const byPassword = (
    <div className="stack">
      {firstRun && (
        <Notice title="Nobody has a password yet">
          Open the one-time link that the server printed in its terminal when it started.
        </Notice>
      )}
      <Form submit="Sign in" onSubmit={signIn}>
        <TextField label="Email address" name="email" type="email" autoComplete="username" required />
        <TextField label="Password" name="password" type="password" autoComplete="current-password" required />
      </Form>
      <small>Forgotten your password? Ask an admin for a sign-in link.</small>
    </div>
  );
  if (!singleSignOn) return <Door title="Sign in">{byPassword}</Door>;
  return (
    <Door title="Sign in">
      {fault && <Notice tone="bad">{fault}</Notice>}
      <SingleSignOn to={fault ? '/' : location.pathname + location.search} />
      <details>
        <summary>Admins and auditors: use a password</summary>
        {byPassword}
      </details>
    </Door>
  );
}

const TITLES = { 'first-admin': 'Create the first admin', invitation: 'Welcome', reset: 'Choose a new password' };

/** Where a one-time link leads. */
export function Welcome({ secret }: { secret: string }): ReactNode {
  const { data: holder, error } = useQuery({
    queryKey: ['link', secret],
    async queryFn() {
      const { purpose, ...holder } = await api.post('/links/check', { secret });
      return purpose === 'visit' ? api.post('/links/visit', { secret }).then(() => enter('/')) : { purpose, ...holder };
    },
    refetchOnWindowFocus: false,
  });
  if (error) {
    return (
      <Door title="This link does not work">
        <p>{error.message}</p>
        <LinkButton to="/">Sign in</LinkButton>
      </Door>
    );
  }
  if (!holder) return <Loading />;
  const first = holder.purpose === 'first-admin';
  const accept = async (values: Values): Promise<never> => {
    const { organisation } = await api.post('/links/accept', { ...values, secret });
    return enter(first && !organisation ? '/set-up' : '/');
  };
  return (
    <Door title={holder.password ? TITLES[holder.purpose] : 'Welcome'}>
      {holder.singleSignOn && (
        <>
          <p>This link is for {holder.email}. The account that you sign in with becomes theirs.</p>
          <SingleSignOn link={secret} />
        </>
      )}
      {holder.password && (
        <Form submit={first ? 'Create admin' : 'Save and sign in'} onSubmit={accept}>
          {first ? (
            <>
              <TextField
                label="Your name"
                name="name"
                autoComplete="name"
                required
                hint="Shown on what you sign off."
              />
              <TextField label="Email address" name="email" type="email" autoComplete="username" required />
            </>
          ) : (
            <TextField label="Email address" value={holder.email} autoComplete="username" readOnly />
          )}
          <NewPassword />
        </Form>
      )}
    </Door>
  );
}
