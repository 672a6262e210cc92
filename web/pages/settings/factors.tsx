import { type ReactNode, useState } from 'react';
import type { Factor } from '../../../domain/emissions/factor.ts';
import { workingOf } from '../../../domain/emissions/factor-wording.ts';
import { ACTIVITIES } from '../../../domain/meters/activity.ts';
import { times } from '../../../domain/shared/decimal.ts';
import type { Added } from '../../../queries/factor-effects.ts';
import type { FactorTask } from '../../../queries/tasks.ts';
import { api, apiUrl } from '../../api.ts';
import { activityLabel, counted, dayName, kilograms, listed, quantity, spanName, unitName } from '../../format.ts';
import {
  Badge,
  Button,
  Card,
  Dialog,
  DownloadButton,
  Empty,
  Facts,
  FormButton,
  Loaded,
  Pager,
  SearchField,
  SelectField,
  Table,
  TextField,
} from '../../kit/index.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay, useSession } from '../../session.ts';
import { FactorChanges, Outcome } from './factor-effects.tsx';
import { AddFactor, ImportFactors, ReplaceFactor, WithdrawFactor } from './factor-forms.tsx';

const SHOWN = 20;
const daysOf = ({ from, to }: Factor): string => spanName({ start: from, end: to });
const rateOf = ({ kgCo2e, unit, market, renewableShare = '0' }: Factor): string =>
  market === 'green-power'
    ? `${times(renewableShare, 100)}% green power`
    : quantity(kgCo2e, `kg per ${unitName(unit)}`, 6);

function Tasks({ tasks }: { tasks: FactorTask[] }): ReactNode {
  const [owns, { today }] = [useMay('own', 'all-sites'), useSession()];
  if (tasks.length === 0) return null;
  const assign = ({ factor, owner, due }: FactorTask): ReactNode => (
    <FormButton
      small
      label="Assign"
      title={`Who settles ${factor}?`}
      submit="Assign"
      done="Assigned."
      onSubmit={(values) => api.post('/factors/tasks', { ...values, factor })}
    >
      <TextField label="Owner" name="owner" required defaultValue={owner} hint="The email address to remind." />
      <TextField label="Due" name="due" type="date" required defaultValue={due} />
    </FormButton>
  );
  return (
    <Card
      flush
      title="Provisional factors in use"
      description="Each is a task, which ends when a final factor takes its place."
    >
      <Table<FactorTask>
        label="Provisional factors in use"
        rows={tasks}
        rowKey={({ factor }) => factor}
        columns={[
          {
            header: 'Task',
            cell: ({ message, meters }) => (
              <>
                {message} <span className="muted">{listed(meters)}</span>
              </>
            ),
          },
          { header: 'Resting on it', numeric: true, secondary: true, cell: ({ kgCo2e }) => kilograms(kgCo2e) },
          { header: 'Owner', secondary: true, cell: ({ owner }) => owner },
          { header: 'Due', cell: ({ due }) => (due < today ? <Badge tone="bad">{dayName(due)}</Badge> : dayName(due)) },
          owns && { header: 'Actions', actions: true, cell: assign },
        ]}
      />
    </Card>
  );
}

const Marks = ({ origin, status, market, unconfirmed }: Factor): ReactNode => (
  <div className="row">
    {origin === 'own' && <Badge tone="info">Own</Badge>}
    {market && <Badge>Market-based</Badge>}
    {status === 'provisional' && <Badge tone="warning">Provisional</Badge>}
    {unconfirmed && <Badge>Unconfirmed</Badge>}
  </div>
);

const Working = ({ factor, onClose }: { factor: Factor; onClose(): void }): ReactNode => (
  <Dialog title={`${factor.id}, version ${factor.version}`} onClose={onClose}>
    <Facts
      facts={{
        'CO₂e': rateOf(factor),
        Days: daysOf(factor),
        'Only for': factor.meter,
        Source: factor.source,
        Licence: factor.licence,
        'Energy content': factor.energyContent,
        Working: workingOf(factor).join(' ') || null,
      }}
    />
  </Dialog>
);

export function Factors(): ReactNode {
  const [{ activity = '', region, on = '', offset }, set] = useFilters();
  const query = useGet('/factors', { activity, region, on, offset, limit: SHOWN }, { keep: true });
  const [owns, everySite] = [useMay('own', 'all-sites'), useMay('read-figures', 'all-sites')];
  const [added, setOutcome] = useState<Added & { title: string }>();
  const setAdded = (done: Added): void => setOutcome({ ...done, title: `${counted(done.added, 'factor')} added` });
  const [opened, setOpened] = useState<Factor>();
  const actions = owns && (
    <>
      <DownloadButton href={apiUrl('/blank-tables/factors')}>Template</DownloadButton>
      <ImportFactors onAdded={setAdded} />
      <AddFactor onAdded={setAdded} />
    </>
  );
  return (
    <>
      <Loaded query={useGet('/factors/tasks')}>{(all) => <Tasks {...all} />}</Loaded>
      <Card flush title="Factors" description="Your own first, then the built-in ones." actions={actions}>
        <div className="card-body row">
          <SelectField
            bare
            label="Activity"
            value={activity}
            options={[['', 'All activities'], ...ACTIVITIES.map((each) => [each, activityLabel(each)] as const)]}
            onChange={({ target }) => set({ activity: target.value })}
          />
          <SearchField label="Region, such as AU-NSW" value={region} onSearch={(text) => set({ region: text })} />
          <TextField
            bare
            label="Serving this day"
            type="date"
            value={on}
            onChange={({ target }) => set({ on: target.value })}
          />
        </div>
        <Loaded query={query}>
          {({ factors, page }) => (
            <>
              <Table<Factor>
                label="Factors"
                rows={factors}
                rowKey={({ id }) => id}
                empty={<Empty icon="table" title="No factor matches" />}
                columns={[
                  {
                    header: 'Activity',
                    cell: (each) => (
                      <>
                        {[activityLabel(each.activity), each.use].filter(Boolean).join(', ')}
                        {each.origin === 'own' && (
                          <div className="muted">
                            {[`${each.id}, version ${each.version}`, each.meter && `for ${each.meter}`]
                              .filter(Boolean)
                              .join(', ')}
                          </div>
                        )}
                      </>
                    ),
                  },
                  { header: 'Region', cell: (each) => (each.region === '*' ? 'Anywhere' : each.region) },
                  { header: 'Days', secondary: true, cell: daysOf },
                  { header: 'CO₂e', numeric: true, cell: rateOf },
                  { header: 'Notes', secondary: true, cell: (each) => <Marks {...each} /> },
                  {
                    header: 'Actions',
                    actions: true,
                    cell: (each) => (
                      <div className="row">
                        <Button small onClick={() => setOpened(each)}>
                          Working
                        </Button>
                        {owns && each.origin === 'own' && (
                          <>
                            <ReplaceFactor
                              factor={each}
                              onDone={(done) => setOutcome({ ...done, title: `${each.id} is replaced` })}
                            />
                            <WithdrawFactor
                              factor={each}
                              onDone={(done) => setOutcome({ ...done, title: `${each.id} is withdrawn` })}
                            />
                          </>
                        )}
                      </div>
                    ),
                  },
                ]}
              />
              <Pager page={page} offset={offset} limit={SHOWN} onChange={(next) => set({ offset: next })} />
            </>
          )}
        </Loaded>
      </Card>
      {everySite && <FactorChanges />}
      {opened && <Working factor={opened} onClose={() => setOpened(undefined)} />}
      {added && (
        <Dialog wide title={added.title} onClose={() => setOutcome(undefined)}>
          <Outcome {...added} />
        </Dialog>
      )}
    </>
  );
}
