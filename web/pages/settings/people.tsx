import { type ReactNode, useState } from 'react';
import type { SignInLink, Users } from '../../../api/routes/users.ts';
import type { Role } from '../../../domain/shared/access.ts';
import { api } from '../../api.ts';
import { listed, words } from '../../format.ts';
import {
  Badge,
  Button,
  Card,
  Checkbox,
  Dialog,
  FormButton,
  Loaded,
  PAGE_SIZE,
  Pager,
  SelectField,
  Table,
  TextField,
  When,
} from '../../kit/index.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { SecretDialog, Tokens } from './account.tsx';
import { chosenSites, SiteChoice } from './site-choice.tsx';

type Person = Users['users'][number];

const ROLES: Record<Role, string> = {
  viewer: 'sees figures',
  contributor: 'also uploads',
  reviewer: 'also decides and submits',
  owner: 'also approves and sets policy',
  admin: 'also manages people and settings',
  auditor: 'reads everything, changes nothing',
};

const Access = ({ person }: { person?: Person }): ReactNode => (
  <>
    <TextField label="Name" name="name" required defaultValue={person?.name} />
    <SelectField
      label="Role"
      name="role"
      defaultValue={person?.role}
      options={Object.entries(ROLES).map(([role, does]) => [role, `${words(role)}: ${does}`] as const)}
    />
    <SiteChoice sites={person?.sites ?? null} />
  </>
);

function Actions({ person, onLink }: { person: Person; onLink(link: SignInLink): void }): ReactNode {
  const [showsTokens, setShowsTokens] = useState(false);
  return (
    <div className="row">
      <FormButton
        small
        label="Change"
        title={`Change ${person.name}`}
        submit="Save"
        done="Saved."
        onSubmit={({ name, role, sites, active }) =>
          api.patch(`/users/${person.id}`, { name, role, sites: chosenSites({ sites }), active: Boolean(active) })
        }
      >
        <Access person={person} />
        <Checkbox name="active" defaultChecked={person.active} label="Can sign in" />
        <small>Switching a person off ends their tokens and fact links for good.</small>
      </FormButton>
      {person.active && (
        <FormButton
          small
          label="Sign-in link"
          title={`A sign-in link for ${person.name}`}
          description="With it they choose a new password, or their account for single sign-on. If they had signed in before, that ends their sessions, tokens and fact links."
          submit="Make the link"
          onSubmit={() => api.post(`/users/${person.id}/link`)}
          onDone={onLink}
        />
      )}
      <Button small onClick={() => setShowsTokens(true)}>
        Tokens
      </Button>
      {showsTokens && (
        <Dialog title={`The tokens of ${person.name}`} onClose={() => setShowsTokens(false)}>
          <Tokens userId={person.id} />
        </Dialog>
      )}
    </div>
  );
}

function standingOf({ active, hasPassword, hasSingleSignOn }: Person): ReactNode {
  if (!active) return <Badge>Switched off</Badge>;
  if (hasSingleSignOn) return <Badge tone="good">Single sign-on</Badge>;
  return hasPassword ? <Badge tone="good">Active</Badge> : <Badge tone="info">Not signed in yet</Badge>;
}

export function People(): ReactNode {
  const [{ offset }, set] = useFilters();
  const query = useGet('/users', { offset, limit: PAGE_SIZE }, { keep: true });
  const administers = useMay('administer', 'all-sites');
  const [link, setLink] = useState<SignInLink>();
  const invite = (
    <FormButton
      variant="primary"
      icon="plus"
      label="Invite"
      title="Invite someone"
      submit="Make the invitation"
      onSubmit={({ sites, ...rest }) => api.post('/invitations', { ...rest, sites: chosenSites({ sites }) })}
      onDone={setLink}
    >
      <TextField label="Email address" name="email" type="email" required />
      <Access />
    </FormButton>
  );
  return (
    <Card
      flush
      title="People"
      description="Whoever submits a month cannot approve it, so a close takes two."
      actions={administers && invite}
    >
      <Loaded query={query}>
        {({ users, page }) => (
          <>
            <Table<Person>
              label="People"
              rows={users}
              rowKey={({ id }) => id}
              columns={[
                { header: 'Name', cell: ({ name }) => name },
                { header: 'Email address', secondary: true, cell: ({ email }) => email },
                { header: 'Role', cell: ({ role }) => words(role) },
                { header: 'Sites', secondary: true, cell: ({ sites }) => (sites ? listed(sites) : 'All') },
                { header: 'Access', secondary: true, cell: standingOf },
                administers && {
                  header: 'Actions',
                  actions: true,
                  cell: (person) => <Actions person={person} onLink={setLink} />,
                },
              ]}
            />
            <Pager page={page} offset={offset} onChange={(next) => set({ offset: next })} />
          </>
        )}
      </Loaded>
      {link && (
        <SecretDialog
          title={`Send this to ${link.user.name}`}
          label="One-time link"
          secret={location.origin + link.path}
          hint={
            <>
              It works once, until <When at={link.expiresAt} />.
            </>
          }
          onClose={() => setLink(undefined)}
        />
      )}
    </Card>
  );
}
