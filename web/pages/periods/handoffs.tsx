import { type ReactNode, useState } from 'react';
import { handoffSummary } from '../../../domain/handoff/handoff-wording.ts';
import type { HandoffReport, Handoffs } from '../../../queries/handoffs.ts';
import { api } from '../../api.ts';
import { periodName, quantity, words } from '../../format.ts';
import {
  Badge,
  Button,
  Card,
  ErrorNotice,
  FormButton,
  Loaded,
  Notice,
  Table,
  type Tone,
  When,
} from '../../kit/index.ts';
import { useAction, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';

type Standing = Handoffs['destinations'][number];

const TONES: Record<Standing['status'], Tone> = {
  'not-sent': 'neutral',
  running: 'info',
  confirmed: 'good',
  'out-of-date': 'warning',
  mismatch: 'bad',
  failed: 'bad',
};

const Status = ({ status }: Pick<Standing, 'status'>): ReactNode => <Badge tone={TONES[status]}>{words(status)}</Badge>;

function Outcome({ handoff, status }: { handoff: HandoffReport } & Pick<Standing, 'status'>): ReactNode {
  const { outcome } = handoff;
  if (!outcome) return null;
  const more = outcome.differenceCount - outcome.differences.length;
  const lines = [
    ...outcome.differences.map(({ message }) => message),
    ...(more > 0 ? [`And ${more} more.`] : []),
    ...outcome.notSent,
  ];
  return (
    <>
      <Notice tone={TONES[status]}>
        {status === 'out-of-date'
          ? `Version ${handoff.version} was confirmed, but a later version was approved or the settings have changed. Send again.`
          : handoffSummary(handoff, outcome)}{' '}
        <When at={outcome.at} />
        {lines.length > 0 && (
          <ul>
            {[...new Set(lines)].map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        )}
      </Notice>
      {outcome.totals.length > 0 && (
        <Table
          label={`Totals at ${handoff.destination}`}
          rows={outcome.totals}
          rowKey={({ name, unit }) => `${name} ${unit}`}
          columns={[
            { header: 'Total', cell: ({ name }) => words(name) },
            {
              header: `Version ${handoff.version}`,
              numeric: true,
              cell: ({ approved, unit }) => quantity(approved, unit),
            },
            { header: 'Read back', numeric: true, cell: ({ held, unit }) => quantity(held, unit) },
          ]}
        />
      )}
    </>
  );
}

function Destination({
  period,
  version,
  standing,
}: {
  period: string;
  version: number;
  standing: Standing;
}): ReactNode {
  const { name, status, last } = standing;
  const [progress, setProgress] = useState('Starting');
  const run = useAction((path: '' | '/check') =>
    api.post(`/periods/${period}/handoffs${path}`, { destination: name, version }, setProgress),
  );
  const [maySend, mayCheck] = [useMay('own'), useMay('review')];
  const idle = !run.isPending && status !== 'running';
  return (
    <div className="stack tight">
      <div className="row spread">
        <div className="row">
          <h3>{name}</h3>
          <Status status={idle ? status : 'running'} />
        </div>
        <div className="row no-print">
          {run.isPending && (
            <span className="muted" role="status">
              {progress}…
            </span>
          )}
          {idle && mayCheck && last && (
            <Button small icon="refresh" onClick={() => run.mutate('/check')}>
              Check again
            </Button>
          )}
          {idle && maySend && (
            <FormButton
              small
              label={`Send version ${version}`}
              title={`Send ${periodName(period)} to ${name}`}
              description={`Version ${version} replaces whatever was sent there for this month, and is then read back and compared.`}
              submit="Send"
              onSubmit={async () => undefined}
              onDone={() => run.mutate('')}
            />
          )}
        </div>
      </div>
      <ErrorNotice error={run.error} />
      {idle && last && <Outcome handoff={last} status={status} />}
    </div>
  );
}

const History = ({ history }: Pick<Handoffs, 'history'>): ReactNode => (
  <details>
    <summary>Every handoff of this month</summary>
    <Table
      label="Handoffs"
      rows={history}
      rowKey={({ id }) => id}
      columns={[
        { header: 'When', cell: ({ at }) => <When at={at} /> },
        { header: 'By', secondary: true, cell: ({ by }) => by.name },
        { header: 'Destination', cell: ({ destination }) => destination },
        { header: 'Asked for', cell: ({ checkOnly, version }) => `${checkOnly ? 'Check' : 'Send'} version ${version}` },
        { header: 'Result', cell: ({ outcome }) => <Status status={outcome?.status ?? 'running'} /> },
      ]}
    />
  </details>
);

/** `shown` is the version on the page. An earlier one cannot be sent, so its page offers nothing. */
export function HandoffCard({ period, shown }: { period: string; shown: number | null }): ReactNode {
  const query = useGet(
    `/periods/${period}/handoffs`,
    {},
    {
      refetchInterval: ({ state }) =>
        state.data?.destinations.some(({ status }) => status === 'running') ? 2000 : false,
    },
  );
  if (query.isPending) return null;
  return (
    <Loaded query={query}>
      {({ version, destinations, history }) =>
        version !== null &&
        (shown ?? version) === version &&
        destinations.length + history.length > 0 && (
          <Card title="Handoff" description={`Where approved version ${version} has been sent.`}>
            {destinations.map((standing) => (
              <Destination key={standing.name} period={period} version={version} standing={standing} />
            ))}
            {history.length > 0 && <History history={history} />}
          </Card>
        )
      }
    </Loaded>
  );
}
