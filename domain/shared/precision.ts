// A figure with an unsure part says so, and drops the places that this part makes meaningless.
import { abs, compare, type Decimal, divide, sumKnown, times } from './decimal.ts';
import { figure } from './wording.ts';

const USUAL_PLACES = 3;

/** The places at which a provisional or estimated amount has two significant digits. */
function placesFor(unsure: Decimal): number {
  const [whole = '', fraction = ''] = abs(unsure).split('.');
  return Math.min(USUAL_PLACES, whole === '0' ? fraction.search(/[1-9]/) + 2 : 2 - whole.length);
}

/** A coarser figure would hide a restatement, or inflate it. */
const FEWEST_PLACES = 1;

type Unsure = readonly (Decimal | null | undefined)[];

/** Such as "12.345", or "about 12.3" where part of it is unsure. */
export function asKnown(value: Decimal, unsure: Unsure, fewest = FEWEST_PLACES): string {
  const doubt = sumKnown(unsure.map((part) => (part ? abs(part) : null))) ?? '0';
  if (doubt === '0') return figure(value);
  // Certificates and credits can leave a total smaller than its unsure part, and it must not round to nothing.
  return `about ${figure(value, Math.max(fewest, placesFor(compare(doubt, abs(value)) > 0 ? value : doubt)))}`;
}

export function tonnesAsKnown(kgCo2e: Decimal, unsure: Unsure, fewest?: number): string {
  const parts = unsure.map((part) => part && times(part, '0.001'));
  return `${asKnown(times(kgCo2e, '0.001'), parts, fewest)} t CO2e`;
}

/** A percentage to one place. A part that is too small for that still does not read as zero. */
export function percentOf(part: Decimal | null | undefined, whole: Decimal | null): Decimal | null {
  if (!part || !whole || whole === '0') return null;
  const percent = divide(times(part, 100), whole, 1);
  return percent === '0' ? divide(times(part, 100), whole, 6) : percent;
}
