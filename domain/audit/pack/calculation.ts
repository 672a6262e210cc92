// The workbook's calculation: formulas that go from the quantities as written to the approved totals.

import type { MeterEvidence, SnapshotBasis } from '../../close/snapshot.ts';
import { allocationOf } from '../../emissions/allocation.ts';
import { type Factor, type FactorRef, factorKey, withRate } from '../../emissions/factor.ts';
import { workingOf } from '../../emissions/factor-wording.ts';
import { headlinesOf } from '../../emissions/headline.ts';
import { kgCo2eOfPart } from '../../emissions/market.ts';
import { asCounted, isConsumed, type Line, lookupIn } from '../../emissions/meter-month.ts';
import { differenceOf, partInWords, wholeOf } from '../../inventory/part.ts';
import { activityName, traitsOf } from '../../meters/activity.ts';
import { recordName } from '../../records/record.ts';
import { groupsOf } from '../../shared/collections.ts';
import { intersection, lengthOf, type Span, spanOf } from '../../shared/days.ts';
import { type Decimal, sum, sumKnown, times } from '../../shared/decimal.ts';
import { BASIS_NAMES } from '../../shared/terms.ts';
import { conversionOf } from '../../shared/units.ts';
import { amount, capitalised, placeName, spanName } from '../../shared/wording.ts';
import { originalsOf, type Pack, titleOf, totalsIn, versionOf } from './pack.ts';
import { factorsUsedIn } from './preparation.ts';
import { type Cell, columns, formula, type Sheet } from './sheets.ts';

/** Past this, each meter's lines are summed by factor, so that the sheet still opens. */
const MOST_LINES = 100_000;

/** Excel takes no more links on one sheet. The sheet of originals has every file's. */
const MOST_LINKS = 65_000;

/** Where a line comes from, then its quantity as written, and the steps from that to the quantity counted. */
type Derivation = [
  source: string,
  file: Cell,
  place: string,
  written: number,
  unit: string,
  multiply: number,
  divide: number,
  share: number,
  of: number,
  days: number,
  over: number,
];

/** For a record that counts otherwise than it was read: what its source said, and who changed that. */
type Correction = [said: number, unit: string, days: string, by: string] | [];

function derivationsOf(
  { meter, entries, records }: MeterEvidence,
  basis: SnapshotBasis,
  fileOf: (document: string) => Cell,
): (line: Line) => [Derivation, Correction] {
  const stored = lookupIn(records);
  const entryOf = new Map(entries.map((entry) => [entry.record, entry]));
  const counted = lookupIn(entries.map((entry) => asCounted(stored(entry.record), entry)));
  return (line) => {
    const [record, spread] = [counted(line.record), counted(line.takesFrom ?? line.record)];
    const entry = entryOf.get(record.id);
    const { weights } = allocationOf(meter, spread, basis.period, entryOf.get(spread.id) ?? {}, basis.policies) ?? {};
    const taken = entry?.takes?.filter((each) => each.record === line.takesFrom).map(({ quantity }) => quantity);
    const conversion = taken || entry?.restated ? undefined : conversionOf(record.original.unit);
    const byHeat = conversion?.unit === 'm3' && record.heatContent;
    const written: [number, string, number, number] = conversion
      ? [
          Number(record.original.quantity),
          record.original.unit,
          Number(times(conversion.multiply, byHeat || 1)),
          byHeat ? 3.6 : Number(conversion.divide),
        ]
      : [Number(taken ? sum(taken) : record.quantity), line.unit, 1, 1];
    const source = stored(record.id);
    const decided = basis.decisions.filter(({ id }) => entry?.decisions?.includes(id));
    const derivation: Derivation = [
      `${recordName(record)} (record ${record.id}${entry?.restated ? `, read as ${amount(source.original.quantity, source.original.unit)}` : ''})`,
      fileOf(record.document),
      placeName(record.place),
      ...written,
      weights ? Number(weights[1]) - Number(weights[0]) : 1,
      weights ? Number(weights[2]) : 1,
      lengthOf(line),
      lengthOf(weights ? (intersection(spread, spanOf(basis.period)) as Span) : spread),
    ];
    if (!entry?.restated) return [derivation, []];
    const why = decided.map(({ by, reason }) => `${by.name}: ${reason}`).join('; ');
    return [derivation, [Number(source.original.quantity), source.original.unit, spanName(source), why]];
  };
}

const asGiven = (note: string, { quantity, unit }: Line): [Derivation, Correction] => [
  [note, '', '', Number(quantity), unit, 1, 1, 1, 1, 1, 1],
  [],
];

const summed = (lines: readonly Line[]): Line[] =>
  groupsOf(lines, ({ factor, unit, direction, quality }) => [factor?.id, unit, direction, quality].join()).map(
    (same) => ({
      ...same[0],
      end: (same.at(-1) as Line).end,
      quantity: sum(same.map(({ quantity }) => quantity)),
      kgCo2e: sumKnown(same.map(({ kgCo2e }) => kgCo2e)),
    }),
  );

class Calculation {
  readonly lines: Cell[][] = [];
  readonly market: Cell[][] = [];
  readonly #factors: Map<string, { row: number; factor: Factor }>;

  constructor(factors: readonly Factor[]) {
    this.#factors = new Map(factors.map((factor, index) => [factorKey(factor), { row: index + 2, factor }]));
  }

  /** A factor's name, its rate, and the emissions of the quantity in the given cell. */
  #priced(named: FactorRef | null | undefined, quantityCell: string, rateCell: string, kgCo2e: Decimal | null): Cell[] {
    const { row, factor } = (named && this.#factors.get(factorKey(named))) ?? {};
    if (!factor) return [null, null, null];
    return [factorKey(factor), formula(`Factors!E${row}`, factor.rate), formula(`${quantityCell}*${rateCell}`, kgCo2e)];
  }

  add(
    { meter, summary }: MeterEvidence,
    period: string,
    lines: readonly Line[],
    derive: (line: Line) => [Derivation, Correction],
  ): void {
    const { scope } = traitsOf(meter.activity);
    const first = this.lines.length + 2;
    for (const line of lines) {
      const at = this.lines.length + 2;
      const [derivation, correction] = derive(line);
      this.lines.push([
        ...[
          period,
          meter.site,
          meter.meter,
          meter.activity,
          scope,
          line.direction,
          line.quality,
          line.start,
          line.end,
          line.method ?? null,
        ],
        ...derivation,
        formula(`N${at}*P${at}/Q${at}*R${at}/S${at}*T${at}/U${at}`, line.quantity),
        line.unit,
        ...this.#priced(line.factor, `V${at}`, `Y${at}`, line.kgCo2e),
        scope === 2 && isConsumed(line) ? (summary.market ? 'see Market' : 'grid factor') : null,
        ...correction,
      ]);
    }

    const parts = summary.market?.parts ?? [];
    const [last, top] = [this.lines.length + 1, this.market.length + 2];
    const consumed = `SUMIFS(Lines!V${first}:V${last},Lines!F${first}:F${last},"consumed")`;
    const priced = parts.filter(({ factor }) => factor);
    for (const [index, part] of parts.entries()) {
      const at = top + index;
      const only =
        priced.length === 1 && priced[0]?.factor ? this.#factors.get(factorKey(priced[0].factor)) : undefined;
      const quantity = (): Cell => {
        if (index === parts.length - 1)
          return formula(index === 0 ? consumed : `${consumed}-SUM(D${top}:D${at - 1})`, part.quantity);
        return part.basis === 'renewable-share' && only
          ? formula(`${consumed}*Factors!G${only.row}`, part.quantity)
          : Number(part.quantity);
      };
      this.market.push([
        period,
        meter.meter,
        BASIS_NAMES[part.basis],
        quantity(),
        ...this.#priced(part.factor, `D${at}`, `F${at}`, kgCo2eOfPart(part)),
      ]);
    }
  }
}

function summaryRows(pack: Pack): Cell[][] {
  const totals = totalsIn(pack);
  const formulas = {
    scope1: 'SUMIFS(Lines!Z:Z,Lines!E:E,1)',
    scope2Location: 'SUMIFS(Lines!Z:Z,Lines!E:E,2)',
    scope2Market: 'SUMIFS(Lines!Z:Z,Lines!AA:AA,"grid factor")+SUM(Market!G:G)',
  };
  const figures: [name: string, unit: string, text: string, approved: Decimal | null, note: string][] = [
    ...headlinesOf(totals).map(({ key, name, notes }): (typeof figures)[number] => [
      name,
      'kg CO2e',
      formulas[key],
      totals.emissions[key],
      notes.join('; '),
    ]),
    // An activity and a unit come from fixed lists, so they are safe within a formula.
    ...totals.totals.map(({ activity, unit, quantity, coverage }): (typeof figures)[number] => [
      capitalised(activityName(activity)),
      unit,
      `SUMIFS(Lines!V:V,Lines!D:D,"${activity}",Lines!W:W,"${unit}",Lines!F:F,"consumed")`,
      quantity,
      coverage,
    ]),
  ];
  return [
    ...figures.map(([name, unit, text, approved, note], index) =>
      approved === null
        ? [name, unit, 'not known', 'not known', null, note]
        : [
            name,
            unit,
            formula(text, approved),
            Number(approved),
            formula(`ROUND(C${index + 2}-D${index + 2},3)`, '0'),
            note,
          ],
    ),
    [],
    [titleOf(pack)],
    [`Seal ${versionOf(pack).seal}`],
  ];
}

export function calculationSheets(pack: Pack): Sheet[] {
  const [factors, files] = [factorsUsedIn(pack), originalsOf(pack)];
  const calculation = new Calculation(factors);
  const fileOf = (document: string): Cell => {
    const { name = document, path } = files.get(document) ?? {};
    return path && calculation.lines.length < MOST_LINKS ? { text: name, hyperlink: path } : name;
  };
  const whole =
    pack.months.flatMap(({ meters }) => meters).reduce((all, { lines }) => all + lines.length, 0) <= MOST_LINES;
  for (const { basis, meters } of pack.months) {
    for (const evidence of meters) {
      if (whole) {
        const { lines } = wholeOf(evidence);
        const notOurs = evidence.summary.part ? differenceOf(lines, evidence.lines) : [];
        const derive = derivationsOf(evidence, basis, fileOf);
        const note = `To our part. ${partInWords(evidence.summary)}`;
        calculation.add(evidence, basis.period, [...lines, ...notOurs], (line) =>
          notOurs.includes(line) ? asGiven(note, line) : derive(line),
        );
      } else
        calculation.add(evidence, basis.period, summed(evidence.lines), (line) =>
          asGiven('summed from figures.json', line),
        );
    }
  }
  return [
    {
      name: 'Summary',
      columns: columns('Figure:28|Unit|By formula:18#|As approved:18#|Difference#|Basis:70'),
      rows: summaryRows(pack),
    },
    {
      name: 'Lines',
      columns: columns(
        'Month|Site:22|Meter:22|Activity:14|Scope:7|Direction|Quality|From|To|Method|Record:30|File:30|Place|Figure used:14~|Its unit|Multiply by|Divide by|Month weight|Of weight|Days counted|Of days|Quantity:16#|Unit:7|Factor:36|kg CO2e per unit:16~|kg CO2e:16#|Market-based:14|Source said:14~|Source unit|Source days:24|Corrected by:40',
      ),
      rows: calculation.lines,
    },
    {
      name: 'Market',
      columns: columns('Month|Meter:22|Rests on:40|kWh:16#|Factor:36|kg CO2e per kWh:16~|kg CO2e:16#'),
      rows: calculation.market,
    },
    {
      name: 'Factors',
      columns: columns(
        'Factor:40|kg CO2e~|Per|Of those in a unit:18~|kg CO2e per unit:16~|Unit:7|Renewable share:16|Status|Source:60|Working:90',
      ),
      rows: factors.map((factor, index) => [
        factorKey(factor),
        Number(factor.kgCo2e),
        factor.unit,
        Number(withRate({ ...factor, kgCo2e: '1' }).rate),
        formula(`B${index + 2}*D${index + 2}`, factor.rate),
        factor.per,
        factor.renewableShare ? Number(factor.renewableShare) : null,
        factor.status,
        [factor.source, factor.licence].filter(Boolean).join('. '),
        workingOf(factor).join(' '),
      ]),
    },
  ];
}
