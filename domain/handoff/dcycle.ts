// How an approved version is entered in Dcycle: one invoice for each meter, month and unit.
import { type Activity, activityName, traitsOf } from '../meters/activity.ts';
import { unique } from '../shared/collections.ts';
import { intersects, type Span, spanOf } from '../shared/days.ts';
import { type Decimal, round } from '../shared/decimal.ts';
import { nameKey } from '../shared/names.ts';
import { counted, listed } from '../shared/wording.ts';
import type { DcycleSettings } from '../sources/connections.ts';
import type { HandoffRow, HeldRow, Holding, Parcel } from './handoff.ts';

/** Dcycle takes binary floating-point numbers, which carry this many places exactly below a million million. */
const PLACES = 3;

export interface DcycleInvoice extends Span {
  /** Its invoice number there. */
  reference: string;
  type: string;
  facility: string;
  quantity: Decimal;
  unit: string;
  fuel?: string;
  supplier?: string;
}

export interface DcycleEntry {
  row: HandoffRow;
  invoice: DcycleInvoice;
}

export interface DcycleEntries {
  entries: DcycleEntry[];
  /** What the settings lack. With any, nothing is sent, since a part would pass for the whole. */
  unmapped: string[];
  notSent: string[];
}

/** Dcycle's `heat` is fuel burnt on site, in Scope 1. Bought heat, steam and cooling are Scope 2, so they have no type. */
export const dcycleTypeOf = (activity: Activity): 'electricity' | 'heat' | null =>
  activity === 'electricity' ? 'electricity' : traitsOf(activity).scope === 1 ? 'heat' : null;

const prefixOf = ({ period, series }: Parcel): string => `closebook-${period}-${series}-`;

export function dcycleEntriesOf(parcel: Parcel, { facilities, activities, leaveOut }: DcycleSettings): DcycleEntries {
  const facilityOf = new Map(Object.entries(facilities).map(([site, id]) => [nameKey(site), id]));
  const isLeftOut = ({ activity, use }: HandoffRow): boolean => leaveOut.includes(activity) || leaveOut.includes(use);
  const unmapped: string[] = [];
  const entries = parcel.rows.flatMap((row) => {
    if (isLeftOut(row)) return [];
    const [facility, how] = [facilityOf.get(nameKey(row.site)), activities[row.activity]];
    const unit = how?.units[row.unit];
    // Dcycle prices an invoice of fuel as burnt on site.
    if (row.use === 'transport' && row.scope === 1) unmapped.push('transport fuel, which can only be left out');
    else if (!dcycleTypeOf(row.activity)) unmapped.push(`bought ${row.activity}, which can only be left out`);
    else if (how && how.type !== dcycleTypeOf(row.activity))
      unmapped.push(`${row.activity} as the type ${dcycleTypeOf(row.activity)}`);
    else if (!unit) unmapped.push(`${row.activity} in ${row.unit}`);
    if (!facility) unmapped.push(`the site ${row.site}`);
    if (!facility || !how || !unit) return [];
    const { start, end, key } = row;
    const { type, fuel, supplier } = how;
    const quantity = round(row.quantity, PLACES);
    return {
      row,
      invoice: { reference: prefixOf(parcel) + key, type, facility, start, end, quantity, unit, fuel, supplier },
    };
  });

  const leftOut = unique(parcel.rows.filter(isLeftOut).map(({ meter }) => meter));
  const estimated = unique(entries.filter(({ row }) => row.estimated !== '0').map(({ row }) => row.meter));
  const gaps = parcel.gaps.map(({ meter, state }) => `${meter} (${state})`);
  if (parcel.unreadDocuments > 0) gaps.unshift(counted(parcel.unreadDocuments, 'unread document'));
  const notSent = [
    leftOut.length > 0 && `The settings leave out ${counted(leftOut.length, 'meter')}: ${listed(leftOut, 10)}.`,
    gaps.length > 0 && `Dcycle is not told of the version's gaps: ${listed(gaps, 10)}.`,
    estimated.length > 0 && `Dcycle is not told which figures are estimates: ${listed(estimated, 10)}.`,
  ].filter((sentence) => sentence !== false);
  return { entries, unmapped: unique(unmapped), notSent };
}

const detailsOf = ({ type, facility, start, end }: DcycleInvoice): string => [type, facility, start, end].join('|');

/** A zero is no invoice, so it is matched by there being none. */
export const dcycleHoldings = (entries: readonly DcycleEntry[]): Holding[] =>
  entries
    .filter(({ invoice }) => invoice.quantity !== '0')
    .map(({ row: { key, meter, activity, unit }, invoice }) => ({
      key,
      label: meter,
      activity,
      quantity: invoice.quantity,
      unit,
      kgCo2e: null,
      details: detailsOf(invoice),
    }));

export type ListedInvoice = DcycleInvoice & Pick<HeldRow, 'id' | 'standing'>;

/** Bills that share only their boundary day do not overlap. */
const overlaps = (invoice: Span, month: Span): boolean =>
  invoice.start === invoice.end ? intersects(invoice, month) : invoice.start < month.end && invoice.end > month.start;

/** Our own invoices of the period, and other people's for the same facility, supply and days. */
export function dcycleHeld(
  invoices: readonly ListedInvoice[],
  parcel: Parcel,
  entries: readonly DcycleEntry[],
  { activities }: DcycleSettings,
): HeldRow[] {
  const prefix = prefixOf(parcel);
  const byReference = new Map(entries.map((entry) => [entry.invoice.reference, entry]));
  const supplyOf = ({ facility, type }: DcycleInvoice, fuel = ''): string => [facility, type, fuel].join('|');
  const bySupply = new Map(
    entries.flatMap((entry) => [undefined, entry.invoice.fuel].map((fuel) => [supplyOf(entry.invoice, fuel), entry])),
  );
  const units = new Map(
    Object.values(activities).flatMap((how) => Object.entries(how.units).map(([name, id]) => [id, name])),
  );
  return invoices.flatMap((invoice) => {
    const { id, standing, reference, quantity, type, fuel, supplier } = invoice;
    const key = reference.startsWith(prefix) ? reference.slice(prefix.length) : null;
    const entry = key === null ? bySupply.get(supplyOf(invoice, fuel)) : byReference.get(reference);
    if (key === null && !(entry && overlaps(invoice, spanOf(parcel.period)))) return [];
    const own = key === null ? undefined : entry?.invoice;
    // A list need not give these, so they differ only where it does.
    const altered =
      own && ((fuel ?? own.fuel) !== own.fuel || (own.supplier && (supplier ?? own.supplier) !== own.supplier));
    const place = entry ? ` for ${activityName(entry.row.activity)} at ${entry.row.site}` : '';
    return {
      id,
      key,
      standing,
      quantity,
      kgCo2e: null,
      label: own && entry ? entry.row.meter : `Invoice ${reference || id}${place}`,
      activity: entry?.row.activity ?? type,
      unit: own?.unit === invoice.unit && entry ? entry.row.unit : (units.get(invoice.unit) ?? 'of another unit'),
      details: altered || (own && own.unit !== invoice.unit) ? 'altered' : detailsOf(invoice),
    };
  });
}
