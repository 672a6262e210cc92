import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { words } from '../../format.ts';
import { Button, Card, Dialog, Empty, Facts, FormButton, Loaded, Table, TextField, When } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';
import { useSession } from '../../session.ts';
import { NewPassword } from '../../shell/sign-in.tsx';

/** Something that the server will not show again. */
export function SecretDialog(props: {
  title: string;
  label: string;
  secret: string;
  hint: ReactNode;
  onClose(): void;
}): ReactNode {
  const [copied, setCopied] = useState(false);
  return (
    <Dialog title={props.title} description="This is shown only once." onClose={props.onClose}>
      <TextField
        label={props.label}
        readOnly
        value={props.secret}
        hint={props.hint}
        onFocus={({ target }) => target.select()}
      />
      <div className="form-actions">
        {navigator.clipboard && (
          <Button
            icon={copied ? 'check' : undefined}
            onClick={() => navigator.clipboard.writeText(props.secret).then(() => setCopied(true))}
          >
            {copied ? 'Copied' : 'Copy'}
          </Button>
        )}
        <Button variant="primary" onClick={props.onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}

export function Tokens({ userId }: { userId: number }): ReactNode {
  const query = useGet(`/users/${userId}/tokens`);
  return (
    <Loaded query={query}>
      {({ tokens }) => (
        <Table
          label="Tokens"
          rows={tokens}
          rowKey={({ id }) => id}
          empty={<Empty icon="lock" title="No tokens" />}
          columns={[
            { header: 'Name', cell: ({ name }) => name },
            { header: 'Made', cell: ({ createdAt }) => <When at={createdAt} /> },
            {
              header: 'Actions',
              actions: true,
              cell: ({ id, name }) => (
                <FormButton
                  small
                  label="Revoke"
                  title={`Revoke “${name}”`}
                  description="Whatever uses this token loses its access at once."
                  submit="Revoke token"
                  danger
                  done="The token is revoked."
                  onSubmit={() => api.delete(`/users/${userId}/tokens/${id}`)}
                />
              ),
            },
          ]}
        />
      )}
    </Loaded>
  );
}

export function Account(): ReactNode {
  const { user, usesPassword } = useSession();
  const [token, setToken] = useState<string>();
  const changePassword = (
    <FormButton
      label="Change password"
      title="Change your password"
      description="This signs you out everywhere else."
      submit="Change password"
      done="Your password is changed."
      onSubmit={(values) => api.post('/me/password', values)}
    >
      <TextField label="Current password" name="current" type="password" autoComplete="current-password" required />
      <NewPassword label="New password" />
    </FormButton>
  );
  const makeToken = (
    <FormButton
      icon="plus"
      label="New token"
      title="New API token"
      submit="Make token"
      onSubmit={(values) => api.post('/me/tokens', values)}
      onDone={(made) => setToken(made.token)}
    >
      <TextField label="Name" name="name" required hint="What will use it, such as a dashboard." />
    </FormButton>
  );
  return (
    <>
      <Card title="Your account" actions={usesPassword && changePassword}>
        <Facts
          facts={{
            Name: user.name,
            'Email address': user.email,
            Role: words(user.role),
            Sites: user.sites?.join(', ') ?? 'All',
          }}
        />
      </Card>
      <Card
        flush
        title="API tokens"
        description="A token lets a script or the command line act as you."
        actions={makeToken}
      >
        <Tokens userId={user.id} />
      </Card>
      {token && (
        <SecretDialog
          title="Your new token"
          label="Token"
          secret={token}
          hint="Set it as CLOSEBOOK_TOKEN, or send it as a bearer token."
          onClose={() => setToken(undefined)}
        />
      )}
    </>
  );
}
