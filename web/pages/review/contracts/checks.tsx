// The checks of one file, beside those of the file before.
import type { ReactNode } from 'react';
import type { ControlCheck } from '../../../../domain/contracts/control.ts';
import type { CategoryChange, ExportSummary, StepRun } from '../../../../domain/contracts/export-file.ts';
import {
  activityLabel,
  capitalised,
  counted,
  dayName,
  listed,
  periodName,
  quantity,
  UNKNOWN,
  words,
} from '../../../format.ts';
import { Badge, Notice, Table, type Tone } from '../../../kit/index.ts';

const TONES: Record<ControlCheck['status'], Tone> = { agrees: 'good', disagrees: 'bad', 'not-checked': 'neutral' };
export const ControlBadge = ({ status }: ControlCheck): ReactNode => (
  <Badge tone={TONES[status]}>{words(status)}</Badge>
);

export interface Checked {
  checks: ExportSummary | null;
  controls?: ControlCheck[];
}

const whole = (count: number): string => count.toLocaleString('en');

function controlsOf(controls: ControlCheck[] = []): ReactNode {
  const given = controls.filter(({ status }) => status !== 'not-checked');
  if (given.length === 0) return <Badge>Not checked</Badge>;
  return given.map((check) => (
    <div key={check.period}>
      {periodName(check.period)} <ControlBadge {...check} />
    </div>
  ));
}

const LINES: Record<string, (checks: ExportSummary, controls?: ControlCheck[]) => ReactNode> = {
  Rows: ({ rows }) => whole(rows),
  'Of those': ({ fates }) =>
    Object.entries(fates)
      .flatMap(([fate, count]) => (count > 0 ? `${whole(count)} ${fate}` : []))
      .join(', '),
  'First day': ({ firstDay }) => (firstDay ? dayName(firstDay) : UNKNOWN),
  'Last day': ({ lastDay }) => (lastDay ? dayName(lastDay) : UNKNOWN),
  'Days present': ({ daysPresent }) => whole(daysPresent),
  Totals: ({ totals }) =>
    totals.map((each) => (
      <div key={each.activity + each.unit}>
        {quantity(each.quantity, each.unit)} {each.activity && activityLabel(each.activity)}
      </div>
    )),
  'Control total': (_, controls) => controlsOf(controls),
};

export function Comparison({ file, previous }: { file: Checked; previous?: Checked | null }): ReactNode {
  const cell =
    ({ checks, controls }: Checked) =>
    (name: string): ReactNode =>
      checks && LINES[name]?.(checks, controls);
  return (
    file.checks && (
      <Table<string>
        label="Checks"
        rows={Object.keys(LINES)}
        rowKey={(name) => name}
        columns={[
          { header: 'Check', cell: (name) => name },
          { header: 'This file', cell: cell(file) },
          previous?.checks ? { header: 'The file before', cell: cell(previous) } : false,
        ]}
      />
    )
  );
}

export const Categories = ({ changes }: { changes: CategoryChange[] }): ReactNode =>
  changes.map(({ column, appeared, vanished }) => (
    <Notice key={column} tone="warning" title={`“${column}” has changed`}>
      {appeared.length > 0 && (
        <p>
          New:{' '}
          {listed(
            appeared.map(({ value, like }) => (like ? `${value} (perhaps ${like})` : value)),
            10,
          )}
          .
        </p>
      )}
      {vanished.length > 0 && <p>Gone: {listed(vanished, 10)}.</p>}
    </Notice>
  ));

export const SetAside = ({ setAside }: ExportSummary): ReactNode =>
  setAside.length > 0 && (
    <ul className="plain">
      {setAside.map(({ fate, why, count, rows }) => (
        <li key={fate + why}>
          <Badge tone={fate === 'flagged' ? 'warning' : 'neutral'}>
            {counted(count, 'row')} {fate}
          </Badge>{' '}
          {capitalised(why)} <span className="muted">({rows})</span>
        </li>
      ))}
    </ul>
  );

type Step = Omit<StepRun, 'sql'> & { sql?: string };

function stepOf({ name, sql }: Step): ReactNode {
  if (!sql) return name;
  return (
    <details>
      <summary>{name}</summary>
      <pre className="listing">{sql}</pre>
    </details>
  );
}

export const Steps = ({ steps }: { steps: Step[] }): ReactNode => (
  <Table<Step>
    label="Steps"
    rows={steps}
    rowKey={(_, index) => index}
    columns={[
      { header: 'Layer', cell: ({ layer }) => capitalised(layer) },
      { header: 'Step', cell: stepOf },
      { header: 'Rows after', numeric: true, cell: ({ rows }) => whole(rows) },
      { header: 'Keys', numeric: true, cell: ({ keys }) => (keys === null ? UNKNOWN : whole(keys)) },
    ]}
  />
);
