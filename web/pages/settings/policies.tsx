import type { ReactNode } from 'react';
import { NO_EXCEPTION } from '../../../domain/shared/policy.ts';
import type { PolicyList } from '../../../queries/settings.ts';
import { api } from '../../api.ts';
import { spanName } from '../../format.ts';
import { Card, Empty, FormButton, Loaded, ReasonField, Table, When } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { NamedMeterField } from '../pickers.tsx';
import { POLICIES, PolicyField, type Settable, usualValue, valueName } from './policy-fields.tsx';

type Change = PolicyList['history'][number];

const subjectOf = ({ name, meter, days }: Change): string =>
  [name === 'split' ? 'Typed split' : POLICIES[name].label, meter, days && spanName(days)].filter(Boolean).join(': ');

export const PolicyButton = ({ label, name, value }: { label: string; name: Settable; value?: string }): ReactNode => (
  <FormButton
    small
    label={label}
    title={POLICIES[name].label}
    description="Approved versions do not move."
    submit="Save the policy"
    done="The policy is saved."
    onSubmit={(values) => api.post('/policies', { name, value: values[name], reason: values.reason })}
  >
    <PolicyField name={name} value={value ?? usualValue(name)} />
    <ReasonField />
  </FormButton>
);

function InForce({ policies }: PolicyList): ReactNode {
  const owns = useMay('own', 'all-sites');
  const agreed = (name: Settable): string | undefined =>
    policies.find((each) => each.name === name && !each.meter)?.value;
  const shown = (name: Settable): ReactNode => {
    const [value, usual] = [agreed(name), usualValue(name)];
    if (value) return <strong>{valueName(name, value)}</strong>;
    return <span className="muted">{usual ? `${valueName(name, usual)}, by default` : 'Not agreed'}</span>;
  };
  const change = (name: Settable): ReactNode => <PolicyButton label="Change" name={name} value={agreed(name)} />;
  return (
    <Card flush title="Policies">
      <Table<Settable>
        label="Policies"
        rows={Object.keys(POLICIES) as Settable[]}
        rowKey={(name) => name}
        columns={[
          { header: 'Policy', cell: (name) => POLICIES[name].label },
          { header: 'In force', cell: shown },
          { header: 'Meaning', secondary: true, cell: (name) => <span className="muted">{POLICIES[name].hint}</span> },
          owns && { header: 'Actions', actions: true, cell: change },
        ]}
      />
    </Card>
  );
}

function OwnMethods({ policies }: PolicyList): ReactNode {
  const owns = useMay('own', 'all-sites');
  const set = (meter?: string, value?: string, reason?: string): Promise<unknown> =>
    api.post('/policies', { name: 'allocation', meter, value, reason });
  const add = (
    <FormButton
      icon="plus"
      label="Add"
      title="A method for one meter"
      submit="Save the method"
      done="The method is saved."
      onSubmit={({ meter, allocation, reason }) => set(meter, allocation, reason)}
    >
      <NamedMeterField label="Meter" />
      <PolicyField name="allocation" value={undefined} />
      <ReasonField />
    </FormButton>
  );
  const end = ({ meter }: Change): ReactNode => (
    <FormButton
      small
      label="End"
      title={`End the method of ${meter}`}
      submit="Use the organisation's method"
      onSubmit={({ reason }) => set(meter, NO_EXCEPTION, reason)}
    >
      <ReasonField />
    </FormButton>
  );
  return (
    <Card flush title="Meters with a method of their own" actions={owns && add}>
      <Table<Change>
        label="Meters with a method of their own"
        rows={policies.filter(({ name, meter }) => name === 'allocation' && meter)}
        rowKey={subjectOf}
        empty={<Empty icon="calendar" title="Every meter follows the organisation's method" />}
        columns={[
          { header: 'Meter', cell: ({ meter }) => meter },
          { header: 'Method', cell: ({ name, value }) => valueName(name, value) },
          owns && { header: 'Actions', actions: true, cell: end },
        ]}
      />
    </Card>
  );
}

const History = ({ history }: PolicyList): ReactNode => (
  <Card flush title="History">
    <Table<Change>
      label="History of policies"
      rows={history.toReversed()}
      rowKey={(_, index) => index}
      empty={<Empty icon="clock" title="Nothing has been agreed yet" />}
      columns={[
        { header: 'Policy', cell: subjectOf },
        { header: 'Set to', cell: ({ name, value }) => valueName(name, value) },
        { header: 'Reason', secondary: true, cell: ({ reason }) => reason },
        { header: 'By', secondary: true, cell: ({ by }) => by.name },
        { header: 'When', cell: ({ at }) => <When at={at} /> },
      ]}
    />
  </Card>
);

export const Policies = (): ReactNode => (
  <Loaded query={useGet('/policies')}>
    {(list) => (
      <>
        <InForce {...list} />
        <OwnMethods {...list} />
        <History {...list} />
      </>
    )}
  </Loaded>
);
