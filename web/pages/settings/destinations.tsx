import type { ReactNode } from 'react';
import type { DestinationSettings } from '../../../domain/sources/connections.ts';
import { api } from '../../api.ts';
import { Card, Empty, FormButton, Loaded, Table, TextField } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { NameField, numberIn, RemoveButton, SecretField } from '../sources/connection-parts.tsx';
import { DcycleFields, dcycleSettingsOf } from './dcycle-fields.tsx';

const KIND_NAMES = { http: 'HTTP service', dcycle: 'Dcycle' } as const;

interface Props {
  kind: DestinationSettings['kind'];
  /** The destination to change. Without it, one is added. */
  destination?: { name: string; settings: DestinationSettings };
}

function DestinationButton({ kind, destination }: Props): ReactNode {
  const settings = destination?.settings;
  return (
    <FormButton
      small={Boolean(destination)}
      icon={destination ? undefined : 'plus'}
      wide={kind === 'dcycle'}
      label={destination ? 'Change' : KIND_NAMES[kind]}
      title={destination ? `Change ${destination.name}` : `Add ${kind === 'http' ? 'an HTTP service' : 'Dcycle'}`}
      description={
        kind === 'http'
          ? 'The service must follow the contract in docs/handoff.md.'
          : "This has not been tried against Dcycle's live service. Send a first month to a test organisation."
      }
      submit={destination ? 'Save' : 'Add destination'}
      done="The destination is saved."
      onSubmit={({ name = destination?.name, settleSeconds, ...given }) =>
        api.post('/destinations', {
          name,
          replace: Boolean(destination),
          settings: {
            kind,
            ...(kind === 'http' ? given : dcycleSettingsOf(given)),
            settleSeconds: numberIn(settleSeconds),
          },
        })
      }
    >
      {!destination && <NameField />}
      {kind === 'http' ? (
        <>
          <TextField label="Address" name="url" type="url" required defaultValue={settings?.url} />
          <SecretField value={settings?.secret} holds="its bearer token, if it needs one" />
        </>
      ) : (
        <DcycleFields settings={settings?.kind === 'dcycle' ? settings : undefined} />
      )}
      <TextField
        label="Wait in seconds"
        name="settleSeconds"
        type="number"
        min={0}
        max={600}
        defaultValue={settings?.settleSeconds ?? 10}
        hint="Between sending and reading back, so that a row that is dropped later is noticed."
      />
    </FormButton>
  );
}

export function DestinationsTab(): ReactNode {
  const query = useGet('/destinations');
  const mayChange = useMay('administer');
  const add = (
    <>
      <DestinationButton kind="http" />
      <DestinationButton kind="dcycle" />
    </>
  );
  return (
    <Card
      flush
      title="Destinations"
      description="Reporting platforms. An owner sends an approved month from its page."
      actions={mayChange && add}
    >
      <Loaded query={query}>
        {({ destinations }) => (
          <Table
            label="Destinations"
            rows={destinations}
            rowKey={({ name }) => name}
            empty={<Empty icon="plug" title="No destinations yet" />}
            columns={[
              { header: 'Name', cell: ({ name }) => name },
              { header: 'Kind', cell: ({ kind }) => KIND_NAMES[kind] },
              { header: 'Address', secondary: true, cell: ({ settings }) => settings?.url },
              mayChange && {
                header: 'Actions',
                actions: true,
                cell: ({ name, kind, settings }) => (
                  <>
                    {settings && <DestinationButton kind={kind} destination={{ name, settings }} />}
                    <RemoveButton
                      list="destinations"
                      name={name}
                      effect="What was sent stays there, and its history stays here."
                    />
                  </>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
