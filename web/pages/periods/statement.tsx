// The figures that a step of the close is about, beside those last approved.
import type { ReactNode } from 'react';
import { EMISSIONS } from '../../../domain/emissions/headline.ts';
import { unique } from '../../../domain/shared/collections.ts';
import type { Report } from '../../../queries/report.ts';
import { activityLabel, fixed, quantity, UNKNOWN, unitName } from '../../format.ts';
import { Facts, Loaded, Table } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';
import { bothScopes } from './figures.tsx';
import { More } from './readiness.tsx';

const CHANGES_TOLD = 5;

function figuresOf({ emissions, totals }: Report): Map<string, string> {
  return new Map([
    ...EMISSIONS.map(([key, name]) => [`${name}, kg CO₂e`, fixed(emissions[key], 1)] as const),
    ...totals.map(
      (each) => [`${activityLabel(each.activity)}, ${unitName(each.unit)}`, quantity(each.quantity)] as const,
    ),
  ]);
}

function Figures({ latest, approved }: { latest: Report; approved?: Report }): ReactNode {
  const [now, then] = [figuresOf(latest), approved && figuresOf(approved)];
  const figure = (name: string): ReactNode => {
    const text = now.get(name) ?? UNKNOWN;
    return then?.get(name) === text ? text : <strong>{text}</strong>;
  };
  return (
    <Table
      label="The figures"
      rows={unique([...now.keys(), ...(then?.keys() ?? [])])}
      rowKey={(name) => name}
      columns={[
        { header: 'Figure', cell: (name) => name },
        Boolean(approved) && {
          header: `Version ${approved?.version}`,
          numeric: true,
          cell: (name) => then?.get(name) ?? UNKNOWN,
        },
        { header: 'Latest data', numeric: true, cell: figure },
      ]}
    />
  );
}

function Causes({ period, from }: { period: string; from: number }): ReactNode {
  const query = useGet(`/periods/${period}/explanation`, { from, limit: CHANGES_TOLD });
  return (
    <Loaded query={query}>
      {({ changes, page }) => (
        <ul className="plain">
          {page.total === 0 && <li>No figure has moved.</li>}
          {changes.map(({ id, sentence }) => (
            <li key={id}>{sentence}</li>
          ))}
          <More total={page.total} shown={CHANGES_TOLD} />
        </ul>
      )}
    </Loaded>
  );
}

export function Statement({ report, facts }: { report: Report; facts: Record<string, ReactNode> }): ReactNode {
  const { period, approval, coverage, digest, totals } = report;
  const version = approval?.version;
  const approved = useGet(`/periods/${period}`, { version, limit: 1 }, { enabled: Boolean(version) });
  const share = (part: Report['estimated']): ReactNode =>
    (bothScopes(part) ?? '0') !== '0' && `${part.percent}% of the emissions`;
  const uncalculated = totals
    .filter((each) => each.uncalculated !== null)
    .map((each) => `${activityLabel(each.activity)}, ${quantity(each.uncalculated, each.unit)}`);
  return (
    <div className="statement stack">
      {version ? (
        <Loaded query={approved}>{(then) => <Figures latest={report} approved={then} />}</Loaded>
      ) : (
        <Figures latest={report} />
      )}
      <Facts
        facts={{
          'What changed': version && <Causes period={period} from={version} />,
          Coverage: coverage.line,
          Estimated: share(report.estimated),
          'Provisional factors': share(report.provisional),
          'No factor': uncalculated.length > 0 && uncalculated.join('; '),
          ...facts,
          Digest: <code>{digest}</code>,
        }}
      />
    </div>
  );
}
