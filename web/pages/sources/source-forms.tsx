import type { ReactNode } from 'react';
import type { SourceSettings } from '../../../domain/sources/connections.ts';
import { api } from '../../api.ts';
import { FormButton, TextArea, TextField, type Values } from '../../kit/index.ts';
import { NameField, numberIn, SecretField } from './connection-parts.tsx';

/** A source's settings as its form shows them. */
type Shown = { shown: Values };

const Types = ({ shown }: Shown): ReactNode => (
  <TextField
    label="Only these types"
    name="extensions"
    defaultValue={shown.extensions}
    hint="Such as pdf, csv, xlsx. Leave it empty to take every file."
  />
);

const FolderFields = ({ shown }: Shown): ReactNode => (
  <>
    <TextField
      label="Path"
      name="path"
      required
      defaultValue={shown.path}
      hint="The full path on the server, such as /srv/bills. Subfolders are included."
    />
    <TextField
      label="Quiet time in seconds"
      name="quietSeconds"
      type="number"
      min={1}
      max={600}
      defaultValue={shown.quietSeconds ?? 30}
      hint="A fresh file is taken only once it has stayed unchanged for this long."
    />
    <Types shown={shown} />
  </>
);

const ThroughGraph = ({ shown, children }: Shown & { children: ReactNode }): ReactNode => (
  <>
    <div className="fields">
      <TextField label="Directory (tenant)" name="tenant" required defaultValue={shown.tenant} />
      <TextField label="Application (client) id" name="client" required defaultValue={shown.client} />
    </div>
    <SecretField required value={shown.secret} holds="the application's client secret" />
    {children}
    <details>
      <summary>National cloud</summary>
      <div className="fields">
        <TextField label="Graph address" name="graphUrl" defaultValue={shown.graphUrl} />
        <TextField label="Sign-in address" name="loginUrl" defaultValue={shown.loginUrl} />
      </div>
    </details>
  </>
);

const DriveFields = ({ shown }: Shown): ReactNode => (
  <ThroughGraph shown={shown}>
    <TextField
      label="Drive"
      name="drive"
      required
      defaultValue={shown.drive}
      hint="drives/ID, sites/ID/drive, groups/ID/drive or users/ID/drive"
    />
    <TextField label="Folder" name="folder" defaultValue={shown.folder} hint="Leave it empty for the whole drive." />
    <Types shown={shown} />
  </ThroughGraph>
);

const WhichMail = ({ shown }: Shown): ReactNode => (
  <>
    <div className="fields">
      <TextField label="Folder" name="folder" defaultValue={shown.folder ?? 'Inbox'} hint="Such as Inbox/Bills." />
      <TextField label="Mail since" name="since" type="date" defaultValue={shown.since} hint="Empty takes all." />
    </div>
    <TextArea
      label="Only these senders"
      name="senders"
      defaultValue={shown.senders}
      hint="Addresses or domains, such as energy.example. If it is empty, anyone who knows the address can send in a file."
    />
  </>
);

const ImapFields = ({ shown }: Shown): ReactNode => (
  <>
    <div className="fields">
      <TextField label="Mail server" name="host" required defaultValue={shown.host} placeholder="imap.example.com" />
      <TextField label="Port" name="port" type="number" min={1} max={65_535} defaultValue={shown.port ?? 993} />
    </div>
    <TextField label="User" name="user" required defaultValue={shown.user} />
    <SecretField required value={shown.secret} holds="the password" />
    <WhichMail shown={shown} />
  </>
);

const OutlookFields = ({ shown }: Shown): ReactNode => (
  <ThroughGraph shown={shown}>
    <TextField label="Mailbox's address" name="mailbox" type="email" required defaultValue={shown.mailbox} />
    <WhichMail shown={shown} />
  </ThroughGraph>
);

export const KINDS = {
  folder: { label: 'Folder', title: 'Add a folder', Fields: FolderFields },
  graph: { label: 'SharePoint or OneDrive', title: 'Add a SharePoint library or OneDrive', Fields: DriveFields },
  imap: { label: 'IMAP mailbox', title: 'Add a mailbox, by IMAP', Fields: ImapFields },
  'graph-mail': { label: 'Microsoft 365 mailbox', title: 'Add a Microsoft 365 mailbox', Fields: OutlookFields },
} as const;

const listIn = (typed: string | undefined): string[] | undefined => typed?.split(/[\s,;]+/).filter(Boolean);

interface Props {
  kind: SourceSettings['kind'];
  /** The source to change. Without it, one is added. */
  source?: { name: string; settings: SourceSettings };
}

export function SourceButton({ kind, source }: Props): ReactNode {
  const { label, title, Fields } = KINDS[kind];
  const shown = Object.entries(source?.settings ?? {}).map(([name, value]) => [name, [value].flat().join(', ')]);
  return (
    <FormButton
      small={Boolean(source)}
      variant={source && 'quiet'}
      icon={source ? undefined : 'plus'}
      label={source ? 'Change' : label}
      title={source ? `Change ${source.name}` : title}
      submit={source ? 'Save' : 'Add source'}
      done="The source is saved. Sync it to fetch its files."
      onSubmit={({ name = source?.name, extensions, senders, quietSeconds, port, ...given }) =>
        api.post('/sources', {
          name,
          replace: Boolean(source),
          settings: {
            kind,
            ...given,
            quietSeconds: numberIn(quietSeconds),
            port: numberIn(port),
            extensions: listIn(extensions),
            senders: listIn(senders),
          },
        })
      }
    >
      {!source && <NameField />}
      <Fields shown={Object.fromEntries(shown)} />
    </FormButton>
  );
}
