// Figures as people read them.

import type { Warning } from '../domain/close/checks.ts';
import { workingOf } from '../domain/emissions/factor-wording.ts';
import { headlinesOf } from '../domain/emissions/headline.ts';
import type { Totals } from '../domain/emissions/totals.ts';
import { inFullInWords } from '../domain/inventory/entities.ts';
import { activityName } from '../domain/meters/activity.ts';
import { divide } from '../domain/shared/decimal.ts';
import { asKnown, percentOf } from '../domain/shared/precision.ts';
import { BASIS_NAMES, METHOD_NAMES } from '../domain/shared/terms.ts';
import { amount, capitalised, counted, figure, placeName, spanName } from '../domain/shared/wording.ts';
import type { Explanation } from '../queries/explanation.ts';
import type { Report } from '../queries/report.ts';
import type { Trace } from '../queries/trace.ts';
import type { Lines } from './define.ts';
import { table, UNKNOWN } from './output.ts';
import { showOwnWork } from './own-work.ts';

export const tonnes = (kgCo2e: string | null): string =>
  kgCo2e === null ? UNKNOWN : `${figure(divide(kgCo2e, 1000))} t CO2e`;
export const signed = (kgCo2e: string | null): string =>
  kgCo2e === null ? UNKNOWN : `${Number(kgCo2e) > 0 ? '+' : ''}${figure(kgCo2e)}`;

export const showWarnings = (warnings: readonly Warning[] = []): Lines =>
  warnings.map(({ meter, message }) => `! Warning for ${meter}: ${message}`);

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
      showWarnings(approval?.warnings),
      showOwnWork(approval?.ownWork, 'who approved it'),
    ];
  }
  return [
    `Status: ${report.status}${submission ? `, submitted by ${submission.by.name}` : ''}`,
    approval && !report.moved && `These figures are those of version ${approval.version}.`,
    report.moved && `These figures differ from version ${approval?.version}. See why: closebook explain ${period}`,
    kept && `${kept.by.name} chose to keep version ${approval?.version}: ${kept.reason}`,
    showWarnings(submission?.warnings),
  ];
}

function cautions(report: Omit<Report, 'page'>): Lines {
  return [
    report.openItems > 0 &&
      `! ${counted(report.openItems, 'open item')}: closebook review list --period ${report.period}`,
    report.unread.map(({ name, outcome }) => `! ${name} has not been read (${outcome}), and may belong to this month.`),
    report.mismatches.map((message) => `! Does not reconcile: ${message}`),
    report.updating && '! Newer data is still being read or calculated.',
  ];
}

export function showTotals(figures: Totals, heading: string): Lines {
  const { biogenicScope1, biogenicScope2, nonKyoto } = figures.outsideScopes;
  const rows = [
    ...headlinesOf(figures).map(({ name, tonnes, notes }) => [name, tonnes ?? UNKNOWN, notes.join('; ')]),
    ...[biogenicScope1, biogenicScope2].flatMap((kg, index) =>
      kg === null
        ? []
        : [['Biogenic CO2', `${figure(divide(kg, 1000))} t CO2`, `from Scope ${index + 1} sources, and in no scope`]],
    ),
    ...(nonKyoto === null ? [] : [['Gases outside Kyoto', tonnes(nonKyoto), 'in no scope']]),
    ...figures.totals.map(({ activity, quantity, unit, estimated, coverage }) => {
      const share = estimated !== '0' && percentOf(estimated, quantity);
      return [
        capitalised(activityName(activity)),
        quantity === null ? UNKNOWN : amount(quantity, unit),
        share ? `${coverage}; ${share}% estimated` : coverage,
      ];
    }),
    ...figures.fedIn.map(({ activity, quantity, unit }) => [
      `${capitalised(activityName(activity))} fed in`,
      amount(quantity, unit),
      'kept apart, never netted',
    ]),
  ];
  return [
    table(['', 'Total>', heading], rows),
    inFullInWords(figures.heldInPart),
    figures.totals.map(
      ({ activity, uncalculated, unit }) =>
        uncalculated !== null &&
        `! ${amount(uncalculated, unit)} of ${activityName(activity)} has no factor, and is not in the emissions.`,
    ),
  ];
}

export function showReport(report: Omit<Report, 'page'>, withMeters = true): Lines {
  const meters = report.meters.map(({ site, meter, activity, state, consumed, kgCo2e, provisional }) => [
    site,
    meter,
    activity,
    state,
    consumed.map(({ quantity, unit }) => amount(quantity, unit)).join(' + ') || UNKNOWN,
    kgCo2e === null ? UNKNOWN : provisional ? `(provisional) ${asKnown(kgCo2e, [kgCo2e])}` : figure(kgCo2e, 1),
  ]);
  return [
    report.label,
    report.filter,
    standing(report),
    '',
    showTotals(report, report.coverage.line),
    cautions(report),
    withMeters && [
      '',
      table(['Site', 'Meter', 'Activity', 'State', 'Quantity>', 'kg CO2e>'], meters),
      report.meters.map(({ meter, part }) => part && `${meter}: ${part}`),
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
      `  Counts   ${amount(part.quantity, unit ?? '')} for ${spanName(part)}${method ? `, allocated ${METHOD_NAMES[method as keyof typeof METHOD_NAMES]}` : ''}`,
      factor &&
        kgCo2e !== null &&
        `           × ${figure(factor.rate, 9)} = ${figure(kgCo2e)} kg CO2e (${factor.id} version ${factor.version}, ${factor.status}; ${factor.source})`,
    ]),
    record.place.text && !record.place.page && `  Noted    ${record.place.text}`,
    `  Source   ${[document.name, placeName(record.place)].filter(Boolean).join(', ')} (${document.sha256.slice(0, 12)})`,
    record.repeatedIn.length > 0 && `  Also in  ${record.repeatedIn.map(({ name }) => name).join(', ')}`,
    record.decisions.map(
      ({ choice, by, reason, item }) => `  Decided  ${choice}, by ${by.name}: ${reason} (item ${item})`,
    ),
  ];
}

export function showTrace({ label, meter, records, market }: Omit<Trace, 'page'>): Lines {
  const used = [...records.flatMap(({ parts }) => parts), ...market].flatMap(({ factor }) => factor ?? []);
  return [
    label,
    `${meter.meter} at ${meter.site}: ${[meter.state, ...meter.consumed.map(({ quantity, unit }) => amount(quantity, unit))].join(', ')}`,
    meter.part,
    records.length > 0 ? records.map(showRecord) : 'No record touches this month.',
    market.length > 0 && ['', 'Market-based'],
    market.map(
      ({ basis, quantity, factor, kgCo2e }) =>
        `  ${amount(quantity, 'kWh')} on ${BASIS_NAMES[basis]}${factor ? ` × ${figure(factor.rate, 9)} = ${figure(kgCo2e ?? '0')} kg CO2e (${factor.id})` : ''}`,
    ),
    [...new Map(used.map((factor) => [factor.id, factor])).values()].map((factor) => [
      '',
      `Factor ${factor.id}: ${factor.kgCo2e} kg CO2e per ${factor.unit}`,
      [factor.source, ...workingOf(factor), factor.licence].map((line) => line && `  ${line}`),
    ]),
  ];
}
