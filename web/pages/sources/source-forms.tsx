import type { ReactNode } from 'react';
import type { FolderSettings, GraphSettings, SourceSettings } from '../../../domain/sources/connections.ts';
import { api } from '../../api.ts';
import { FormButton, TextField } from '../../kit/index.ts';
import { NameField, numberIn, SecretField } from './connection-parts.tsx';

const FolderFields = ({ settings }: { settings?: FolderSettings }): ReactNode => (
  <>
    <TextField
      label="Path"
      name="path"
      required
      defaultValue={settings?.path}
      hint="The full path on the server, such as /srv/bills. Subfolders are included."
    />
    <TextField
      label="Quiet time in seconds"
      name="quietSeconds"
      type="number"
      min={1}
      max={600}
      defaultValue={settings?.quietSeconds ?? 30}
      hint="A fresh file is taken only once it has stayed unchanged for this long."
    />
  </>
);

const GraphFields = ({ settings }: { settings?: GraphSettings }): ReactNode => (
  <>
    <div className="fields">
      <TextField label="Directory (tenant)" name="tenant" required defaultValue={settings?.tenant} />
      <TextField label="Application (client) id" name="client" required defaultValue={settings?.client} />
    </div>
    <SecretField required value={settings?.secret} holds="the application's client secret" />
    <TextField
      label="Drive"
      name="drive"
      required
      defaultValue={settings?.drive}
      hint="drives/ID, sites/ID/drive, groups/ID/drive or users/ID/drive"
    />
    <TextField
      label="Folder"
      name="folder"
      defaultValue={settings?.folder}
      hint="Leave it empty for the whole drive."
    />
    <details>
      <summary>National cloud</summary>
      <div className="fields">
        <TextField label="Graph address" name="graphUrl" defaultValue={settings?.graphUrl} />
        <TextField label="Sign-in address" name="loginUrl" defaultValue={settings?.loginUrl} />
      </div>
    </details>
  </>
);

export const KIND_NAMES = { folder: 'Folder', graph: 'SharePoint or OneDrive' } as const;

interface Props {
  kind: SourceSettings['kind'];
  /** The source to change. Without it, one is added. */
  source?: { name: string; settings: SourceSettings };
}

export function SourceButton({ kind, source }: Props): ReactNode {
  const settings = source?.settings;
  return (
    <FormButton
      small={Boolean(source)}
      variant={source && 'quiet'}
      icon={source ? undefined : 'plus'}
      label={source ? 'Change' : KIND_NAMES[kind]}
      title={
        source ? `Change ${source.name}` : `Add a ${kind === 'folder' ? 'folder' : 'SharePoint library or OneDrive'}`
      }
      submit={source ? 'Save' : 'Add source'}
      done="The source is saved. Sync it to fetch its files."
      onSubmit={({ name = source?.name, only = '', quietSeconds, ...given }) =>
        api.post('/sources', {
          name,
          replace: Boolean(source),
          settings: {
            kind,
            ...given,
            quietSeconds: numberIn(quietSeconds),
            extensions: only.split(/[\s,;]+/).filter(Boolean),
          },
        })
      }
    >
      {!source && <NameField />}
      {kind === 'folder' ? (
        <FolderFields settings={settings?.kind === 'folder' ? settings : undefined} />
      ) : (
        <GraphFields settings={settings?.kind === 'graph' ? settings : undefined} />
      )}
      <TextField
        label="Only these types"
        name="only"
        defaultValue={settings?.extensions.join(', ')}
        hint="Such as pdf, csv, xlsx. Leave it empty to take every file."
      />
    </FormButton>
  );
}
