// The fact tables that lead from a figure to its invoice: one of invoice lines, and one of their days.
import type { MeterEvidence } from '../close/snapshot.ts';
import { shareByDays } from '../emissions/allocation.ts';
import { energyOf } from '../emissions/energy.ts';
import { factorKey } from '../emissions/factor.ts';
import { isConsumed, type Line } from '../emissions/meter-month.ts';
import { groupsOf } from '../shared/collections.ts';
import { addDays, type Day, hull } from '../shared/days.ts';
import { type Decimal, sumKnown } from '../shared/decimal.ts';
import { type Charged, chargedLines } from './cost.ts';
import { aboutMeter, type RowOf, type Viewed } from './facts.ts';

type Same = readonly [Charged, ...Charged[]];

/** A meter file has a record for each day, which together make one row. */
const sourceOf = ({ record }: Charged): string =>
  record.basis === 'meter-data' ? `${record.document} ${record.channel}` : String(record.id);

function keyedLines({ period }: Viewed, evidence: MeterEvidence): [key: string, Same][] {
  const kindOf = (each: Charged): string => {
    const { factor, quality, direction, unit } = each.line;
    return [sourceOf(each), factor?.id, quality, direction, unit, each.cost?.currency].join();
  };
  return groupsOf(chargedLines(evidence), kindOf).map((same, index) => [
    `${period}/${evidence.meter.meter}/${index + 1}`,
    same,
  ]);
}

/** `part` takes from a line's figure what belongs to the row. */
function figuresOf(
  { meter }: MeterEvidence,
  same: Same,
  part: (whole: Decimal, line: Line) => Decimal,
): RowOf<'lines'> & RowOf<'days'> {
  const total = (figureOf: (each: Charged) => Decimal | null | undefined): Decimal | null =>
    sumKnown(
      same.map((each) => {
        const whole = figureOf(each);
        return whole ? part(whole, each.line) : null;
      }),
    );
  const [{ line, cost }] = same;
  return {
    direction: line.direction,
    quality: line.quality,
    quantity: total(({ line }) => line.quantity),
    unit: line.unit,
    kwh: total(({ line }) => (isConsumed(line) ? energyOf(meter, line)?.kWh : null)),
    kg_co2e: total(({ line }) => line.kgCo2e),
    cost: total(({ cost }) => cost?.amount),
    currency: cost?.currency,
  };
}

export interface Documents {
  nameOf(sha256: string): string | undefined;
  /** Where the app is served. */
  address: string;
}

export const lineFactsOf = (view: Viewed, evidence: MeterEvidence, documents: Documents): RowOf<'lines'>[] =>
  keyedLines(view, evidence).map(([key, same]) => {
    const [{ record, line }] = same;
    return {
      ...aboutMeter(view, evidence.meter),
      line: key,
      supplier: record.supplier,
      account: record.account,
      invoice: record.invoice,
      invoice_line: record.line,
      channel: record.channel,
      ...hull(same.map(({ line }) => line)),
      ...figuresOf(evidence, same, (whole) => whole),
      factor: line.factor && factorKey(line.factor),
      document: documents.nameOf(record.document),
      sha256: record.document,
      link: `${documents.address}/documents/${record.document}?record=${record.id}`,
    };
  });

export const dayFactsOf = (view: Viewed, evidence: MeterEvidence): RowOf<'days'>[] =>
  keyedLines(view, evidence).flatMap(([key, same]) => {
    const days: { day: Day; charged: Charged }[] = [];
    for (const charged of same)
      for (let day = charged.line.start; day <= charged.line.end; day = addDays(day, 1)) days.push({ day, charged });
    return groupsOf(days, ({ day }) => day).map(([{ day, charged }, ...more]) => ({
      ...aboutMeter(view, evidence.meter),
      day,
      line: key,
      spread: charged.record.start !== charged.record.end,
      ...figuresOf(evidence, [charged, ...more.map((each) => each.charged)], (whole, line) =>
        shareByDays(whole, line, { start: day, end: day }),
      ),
    }));
  });
