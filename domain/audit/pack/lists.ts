// The workbook's lists: the detail that the report leaves out.

import type { Version } from '../../close/snapshot.ts';
import type { YearVersion } from '../../close/year.ts';
import { EMISSIONS } from '../../emissions/headline.ts';
import type { Decision } from '../../review/decision.ts';
import { groupsOf } from '../../shared/collections.ts';
import type { Period } from '../../shared/days.ts';
import { CHECK_NAMES } from '../../shared/terms.ts';
import { spanName } from '../../shared/wording.ts';
import { cutOffOf } from '../cut-off.ts';
import { spanOfSubject } from '../subject.ts';
import { when } from '../wording.ts';
import { byMonth, bySite, type Part } from './breakdown.ts';
import { ownWorkSheet } from './own-work.ts';
import { keyOf, originalsOf, type Pack, type PackedMonth, subjectOf } from './pack.ts';
import { type Cell, columns, numeric, type Sheet } from './sheets.ts';

const once = <T>(values: T[], idOf: (value: T) => unknown): T[] => groupsOf(values, idOf).map(([value]) => value);

export const decisionsIn = ({ months }: Pack): Decision[] =>
  once(
    months.flatMap(({ basis }) => basis.decisions),
    ({ id }) => id,
  );

export const gapsIn = ({ months }: Pack): [Period, gap: string, reason: string][] =>
  months.flatMap(({ version: { period, gaps, gapsReason } }) =>
    [
      ...gaps.meters.map(({ meter, state }) => `${meter} is ${state}`),
      ...gaps.documents.map(({ name }) => `${name} has not been read`),
    ].map((gap): [Period, string, string] => [period, gap, gapsReason ?? '']),
  );

const sheet = (name: string, headings: string, rows: Cell[][]): Sheet => ({ name, columns: columns(headings), rows });

const breakdown = (by: string, parts: readonly Part[]): Sheet =>
  sheet(
    `By ${by.toLowerCase()}`,
    [`${by}:30`, ...EMISSIONS.map(([, name]) => `${name}, kg CO2e:22#`), 'Estimated, %:14'].join('|'),
    parts.map(([name, { emissions, estimated }]) => [
      name,
      ...EMISSIONS.map(([key]) => numeric(emissions[key])),
      numeric(estimated.percent),
    ]),
  );

const signOff = ({ version, submitted, approved, selfApproved, seal }: Version | YearVersion): Cell[] => [
  version,
  ...[submitted, approved].flatMap(({ by, at }) => [`${by.name} (${by.email})`, when(at)]),
  selfApproved ? 'yes' : 'no',
  seal,
];

export function listSheets(pack: Pack): Sheet[] {
  const monthly = (rowsOf: (month: PackedMonth) => Cell[][]): Cell[][] =>
    pack.months.flatMap((month) => rowsOf(month).map((row) => [month.version.period, ...row]));
  const agreements = once(
    pack.months.flatMap(({ basis }) => basis.annex?.agreements ?? []),
    JSON.stringify,
  );
  return [
    breakdown('Month', byMonth(pack)),
    breakdown('Site', bySite(pack)),
    sheet(
      'Meters',
      'Month|Site:24|Meter:24|Activity:14|State|Quantity:16#|Unit:7|kg CO2e:16#|Of which estimated:18#|On provisional factors:20#',
      monthly(({ meters }) =>
        meters.flatMap(({ meter, summary: { state, consumed, kgCo2e, estimatedKgCo2e, provisionalKgCo2e } }) =>
          // A meter with two units has a row for each, and its emissions on the first.
          (consumed.length > 0 ? consumed : [null]).map((amount, index) => [
            ...[meter.site, meter.meter, meter.activity, state, numeric(amount?.quantity), amount?.unit ?? null],
            ...(index === 0 ? [kgCo2e, estimatedKgCo2e, provisionalKgCo2e].map(numeric) : []),
          ]),
        ),
      ),
    ),
    sheet(
      'Sign-offs',
      'What:24|Version|Submitted by:36|Submitted:21|Approved by:36|Approved:21|Self-approved:15|Seal:68',
      [
        ...(pack.year ? [...pack.year.earlier, pack.year.version] : []).map((each) => [
          subjectOf(pack),
          ...signOff(each),
        ]),
        ...monthly(({ earlier, version }) => [...earlier, version].map(signOff)),
      ],
    ),
    ownWorkSheet(pack),
    sheet(
      'Revisions',
      'Month|Meter:22|Cause:18|What moved:90|kg CO2e:16#',
      monthly(({ basis }) =>
        (basis.annex?.changes ?? []).map(({ meter, cause, sentence, kgCo2e }) => [
          meter,
          cause,
          sentence,
          numeric(kgCo2e),
        ]),
      ),
    ),
    sheet(
      'Cut-off',
      'Site:22|Meter:22|Record:26|Spans the|From|To|Days:8|Days inside|Whole:16#|Counted:16#|Unit:7|Method:32|kg CO2e:16#',
      cutOffOf(pack.months, spanOfSubject(keyOf(pack))).map((each) => [
        ...[each.site, each.meter, each.name, each.spans, each.start, each.end, each.days, each.daysInside],
        ...[numeric(each.quantity), numeric(each.counted), each.unit, each.method, numeric(each.kgCo2e)],
      ]),
    ),
    sheet('Gaps', 'Month|Gap:50|Reason:70', gapsIn(pack)),
    sheet(
      'Warnings',
      'Month|Meter:22|Check:32|Finding:90',
      monthly(({ version }) =>
        version.warnings.map(({ meter, check, message }) => [meter, CHECK_NAMES[check] ?? check, message]),
      ),
    ),
    sheet(
      'Decisions',
      'Question:70|Choice:40|By:24|When:21|Why:60',
      decisionsIn(pack).map(({ question, choice, value, by, at, reason }) => [
        question,
        [choice, value].filter(Boolean).join(' '),
        by.name,
        when(at),
        reason,
      ]),
    ),
    sheet(
      'Policies',
      'Policy:40|Value:24|By:24|When:21|Why:60',
      agreements.map(({ name, meter, days, value, by, at, reason }) => [
        [name, meter, days && spanName(days)].filter(Boolean).join(', '),
        value,
        by.name,
        when(at),
        reason,
      ]),
    ),
    sheet(
      'Certificates',
      'Month|Meter:22|Serials:36|Market|Vintage|Evidence:40|kWh:16#',
      monthly(({ basis }) =>
        (basis.certificates ?? []).map(({ meter, kind, first, last, market, vintage, evidence, shares }) => [
          meter,
          `${first} to ${last}, ${kind}`,
          market,
          vintage,
          evidence,
          numeric(shares[basis.period]),
        ]),
      ),
    ),
    sheet(
      'Originals',
      'File:60|SHA-256:68',
      [...originalsOf(pack)].map(([hash, { name, path }]) => [{ text: name, hyperlink: path }, hash]),
    ),
  ];
}
