// Figures as people read them.
import { activityName } from '../domain/activity.ts';
import { divide } from '../domain/decimal.ts';
import { amount, capitalised, counted, figure, placeName, spanName } from '../domain/wording.ts';
import type { Explanation } from '../reports/explanation.ts';
import type { Report } from '../reports/report.ts';
import type { Trace } from '../reports/trace.ts';
import type { Lines } from './define.ts';
import { table, UNKNOWN } from './output.ts';

export const tonnes = (kgCo2e: string | null): string =>
  kgCo2e === null ? UNKNOWN : `${figure(divide(kgCo2e, 1000))} t CO2e`;
const signed = (kgCo2e: string | null): string =>
  kgCo2e === null ? UNKNOWN : `${Number(kgCo2e) > 0 ? '+' : ''}${figure(kgCo2e)}`;

function standing(report: Omit<Report, 'page'>): Lines {
  const { approval, kept, submission, period } = report;
  if (report.view === 'approved') {
    const gaps = [
      ...(approval?.gaps.meters.map(({ meter, state }) => `${meter} (${state})`) ?? []),
      ...(approval?.gaps.documents.map(({ name }) => name) ?? []),
    ];
    return [
      `Submitted by ${approval?.submitted.by.name}.`,
      approval?.revisionReason && `Revised because: ${approval.revisionReason}`,
      gaps.length > 0 && `Gaps accepted: ${gaps.join(', ')}. Reason: ${approval?.gapsReason}`,
    ];
  }
  return [
    `Status: ${report.status}${submission ? `, submitted by ${submission.by.name}` : ''}`,
    approval && !report.moved && `These figures are those of version ${approval.version}.`,
    report.moved && `These figures differ from version ${approval?.version}. See why: closebook explain ${period}`,
    kept && `${kept.by.name} chose to keep version ${approval?.version}: ${kept.reason}`,
  ];
}

function cautions(report: Omit<Report, 'page'>): Lines {
  return [
    report.totals.map(
      ({ activity, uncalculated, unit }) =>
        uncalculated !== null &&
        `! ${amount(uncalculated, unit)} of ${activityName(activity)} has no factor, and is not in the emissions.`,
    ),
    report.openItems > 0 &&
      `! ${counted(report.openItems, 'open item')}: closebook review list --period ${report.period}`,
    report.unread.map(({ name, outcome }) => `! ${name} has not been read (${outcome}), and may belong to this month.`),
    report.mismatches.map((message) => `! Does not reconcile: ${message}`),
    report.updating && '! Newer data is still being read or calculated.',
  ];
}

export function showReport(report: Omit<Report, 'page'>, withMeters = true): Lines {
  const { emissions, provisional, scopeCoverage } = report;
  const scope = (name: string, kgCo2e: string | null, unsure: string | null, coverage: string): string[] => [
    name,
    tonnes(kgCo2e),
    `${coverage}${unsure === null ? '' : `; ${tonnes(unsure)} on provisional factors`}`,
  ];
  const totals = [
    scope('Scope 1', emissions.scope1, provisional.scope1, scopeCoverage.scope1),
    scope('Scope 2, location-based', emissions.scope2Location, provisional.scope2Location, scopeCoverage.scope2),
    ...report.totals.map(({ activity, quantity, unit, coverage }) => [
      capitalised(activityName(activity)),
      quantity === null ? UNKNOWN : amount(quantity, unit),
      coverage,
    ]),
    ...report.fedIn.map(({ activity, quantity, unit }) => [
      `${capitalised(activityName(activity))} fed in`,
      amount(quantity, unit),
      'kept apart, never netted',
    ]),
  ];
  const meters = report.meters.map(({ site, meter, activity, state, consumed, kgCo2e, provisional }) => [
    site,
    meter,
    activity,
    state,
    consumed.map(({ quantity, unit }) => amount(quantity, unit)).join(' + ') || UNKNOWN,
    kgCo2e === null ? UNKNOWN : `${provisional ? '(provisional) ' : ''}${figure(kgCo2e, 1)}`,
  ]);
  return [
    report.label,
    report.filter,
    standing(report),
    '',
    table(['', 'Total>', report.coverage.line], totals),
    cautions(report),
    withMeters && [
      '',
      table(['Site', 'Meter', 'Activity', 'State', 'Quantity>', 'kg CO2e>'], meters),
      '',
      `Digest ${report.digest}`,
      report.seal && `Seal   ${report.seal}`,
    ],
  ];
}

export function showExplanation({ from, to, changes, kgCo2e }: Omit<Explanation, 'page'>): Lines {
  const told = changes.map(({ cause, sentence, kgCo2e, records, reviewed }) => [
    '',
    sentence,
    `  ${cause}, ${kgCo2e === null ? 'emissions not calculated' : `${signed(kgCo2e)} kg CO2e`}`,
    [
      ...new Set(
        records
          .filter(({ side }) => side === 'after')
          .map(({ file, receivedAt }) => `  from ${file}, received ${receivedAt.slice(0, 10)}`),
      ),
    ],
    reviewed.map(({ by, at, choice, reason }) => `  ${choice}, by ${by.name} on ${at.slice(0, 10)}: ${reason}`),
  ]);
  const total = `Scope 1 and location-based Scope 2: ${figure(from.kgCo2e)} to ${figure(to.kgCo2e)} kg CO2e (${signed(kgCo2e)})`;
  return [
    `From ${from.label}`,
    `To   ${to.label}`,
    changes.length > 0 ? told : ['', 'No figure has moved.'],
    '',
    total,
  ];
}

function showRecord(record: Trace['records'][number]): Lines {
  const { id, state, original, quantity, unit, rule, document, printed } = record;
  const named = [
    record.supplier,
    record.invoice && `invoice ${record.invoice}`,
    record.channel && `channel ${record.channel}`,
    record.direction === 'fed-in' && 'fed in',
    record.quality,
  ];
  return [
    '',
    `Record ${id}, ${state}: ${spanName(record)}, ${named.filter(Boolean).join(', ')}`,
    record.note && `  ${record.note}`,
    `  Written  ${original.quantity} ${original.unit}${printed ? `, dated ${spanName(printed)}` : ''}`,
    quantity !== null &&
      rule &&
      !rule.endsWith(`${original.unit} as written`) &&
      `  Becomes  ${amount(quantity, unit ?? '')} (${rule})`,
    record.parts.map(({ factor, kgCo2e, method, ...part }) => [
      `  Counts   ${amount(part.quantity, unit ?? '')} for ${spanName(part)}${method ? `, shared by ${method}` : ''}`,
      factor &&
        kgCo2e !== null &&
        `           × ${figure(factor.rate, 9)} = ${figure(kgCo2e)} kg CO2e (${factor.id} version ${factor.version}, ${factor.status}; ${factor.source})`,
    ]),
    `  Source   ${[document.name, placeName(record.place)].filter(Boolean).join(', ')} (${document.sha256.slice(0, 12)})`,
    record.repeatedIn.length > 0 && `  Also in  ${record.repeatedIn.map(({ name }) => name).join(', ')}`,
    record.decisions.map(
      ({ choice, by, reason, item }) => `  Decided  ${choice}, by ${by.name}: ${reason} (item ${item})`,
    ),
  ];
}

export const showTrace = ({ label, meter, records }: Omit<Trace, 'page'>): Lines => [
  label,
  `${meter.meter} at ${meter.site}: ${[meter.state, ...meter.consumed.map(({ quantity, unit }) => amount(quantity, unit))].join(', ')}`,
  records.length > 0 ? records.map(showRecord) : 'No record touches this month.',
];
