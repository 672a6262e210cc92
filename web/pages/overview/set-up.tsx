// The first things to agree, then the meters, then the first files.
import type { ReactNode } from 'react';
import { Navigate } from 'react-router';
import type { PolicyList } from '../../../queries/settings.ts';
import { api } from '../../api.ts';
import { Card, Form, LinkButton, Loaded, Page, Tabs, type Values } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { Upload } from '../documents/upload.tsx';
import { MeterList } from '../settings/meters.tsx';
import { PolicyField, type Settable, usualValue } from '../settings/policy-fields.tsx';

const ASKED: Settable[] = ['organisation', 'time-zone', 'year-start', 'allocation'];
const STEPS = { organisation: '1. Organisation', meters: '2. Sites and meters', files: '3. First files' };
const stepPath = (step: string): string => `/set-up?step=${step}`;

function Organisation({ policies, onDone }: PolicyList & { onDone(): void }): ReactNode {
  const agreed = (name: Settable): string | undefined =>
    policies.find((each) => each.name === name && !each.meter)?.value;
  const suggested = (name: Settable): string | undefined =>
    name === 'time-zone' ? Intl.DateTimeFormat().resolvedOptions().timeZone : usualValue(name);
  async function save(values: Values): Promise<void> {
    for (const name of ASKED.filter((each) => values[each] !== agreed(each)))
      await api.post('/policies', { name, value: values[name], reason: 'Chosen at set-up' });
  }
  return (
    <Card>
      <Form submit="Save and continue" onSubmit={save} onDone={onDone}>
        <div className="fields">
          {ASKED.map((name) => (
            <PolicyField key={name} name={name} value={agreed(name) ?? suggested(name)} />
          ))}
        </div>
      </Form>
    </Card>
  );
}

export function SetUp(): ReactNode {
  const [{ step = 'organisation' }, set] = useFilters();
  const policies = useGet('/policies');
  const administers = useMay('administer');
  if (!useMay('own', 'all-sites')) return <Navigate replace to="/" />;
  return (
    <Page title="Set up Closebook" description="All of this can be changed later, in Settings.">
      <Tabs
        label="Steps"
        tabs={Object.entries(STEPS).map(([name, label]) => ({ to: stepPath(name), label, current: name === step }))}
      />
      {step === 'organisation' && (
        <Loaded query={policies}>{(list) => <Organisation {...list} onDone={() => set({ step: 'meters' })} />}</Loaded>
      )}
      {step === 'meters' && (
        <>
          <MeterList />
          <div className="form-actions">
            <LinkButton variant="primary" to={stepPath('files')}>
              Continue
            </LinkButton>
          </div>
        </>
      )}
      {step === 'files' && (
        <>
          <p>A bill for a meter that is not listed yet becomes a question, whose answer can add the meter.</p>
          <Upload />
          <div className="form-actions">
            {administers && <LinkButton to={paths.settings('people')}>Invite your colleagues</LinkButton>}
            <LinkButton variant="primary" to="/">
              Go to the overview
            </LinkButton>
          </div>
        </>
      )}
    </Page>
  );
}
