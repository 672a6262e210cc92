// A retailer and a network, or a utility and a broker, may both bill the same energy.
import { isMetered } from '../meters/activity.ts';
import { supplierKey } from '../records/spellings.ts';
import type { Decision, EffectOf } from '../review/decision.ts';
import { CHOICES } from '../review/item.ts';
import { append, groupsOf, type NonEmpty, unique } from '../shared/collections.ts';
import { dayNumber, hull } from '../shared/days.ts';
import { accountKey } from '../shared/names.ts';
import { capitalised } from '../shared/wording.ts';
import {
  type Candidate,
  type Claim,
  type Context,
  earlierVersions,
  hold,
  idsOf,
  inPlay,
  isUse,
  keptBoth,
  recordsOf,
  setAside,
  totalOf,
} from './candidate.ts';
import { summaryOf } from './summary.ts';
import { DAYS_APART } from './window.ts';

interface Link {
  decision: Decision;
  counted: string;
  copy: string;
}

/** A stored link spells its suppliers as the bills did. */
const respelled = (account: string): string => account.replace(/^.*(?= \/ )/, (supplier) => supplierKey(supplier));

const linkOf = (decision: Decision<EffectOf<'link-accounts'>>): Link => ({
  decision,
  counted: respelled(decision.effect.counted),
  copy: respelled(decision.effect.copy),
});

interface Bill {
  lines: NonEmpty<Candidate>;
  supplier: string;
  account: string;
  end: number;
  /** Its own and those of its earlier versions: a correction to one bill does not make the other a second supply. */
  quantities: string[];
}

const isBilled = ({ record }: Candidate): boolean =>
  Boolean(record.supplier && record.unit) && record.direction === 'consumed';
const byUnit = (lines: readonly Candidate[]): NonEmpty<Candidate>[] =>
  groupsOf(lines.filter(isBilled), ({ record }) => record.unit);
const amountOf = (lines: NonEmpty<Candidate>): string => `${totalOf(lines)} ${lines[0].record.unit}`;

function billsOf(claim: Claim): Bill[] {
  const earlier = earlierVersions(claim).flatMap(({ lines }) => byUnit(lines));
  return byUnit(claim.lines.filter(isUse)).map((lines) => {
    const { supplier = '', account = '' } = lines[0].record;
    return {
      lines,
      supplier: supplierKey(supplier),
      account: `${supplierKey(supplier)} / ${accountKey(account)}`,
      end: dayNumber(hull(recordsOf(lines)).end),
      quantities: unique([lines, ...earlier].map(amountOf)).filter((total) => !total.startsWith('0 ')),
    };
  });
}

const from = ({ lines }: Bill): string =>
  `${summaryOf(lines)} from ${lines[0].record.supplier} for ${lines[0].claim.meter.meter}`;

function ask(bill: Bill, twin: Bill, context: Context): void {
  const relation = amountOf(bill.lines) === amountOf(twin.lines) ? 'matches' : 'matched, before one was corrected,';
  const asked = {
    message: `${capitalised(from(bill))} ${relation} ${from(twin)}. A retailer and a network, or a utility and a broker, may both bill the same energy.`,
    choices: [...CHOICES['possible-duplicate'], 'link-accounts'],
    accounts: { counted: twin.account, copy: bill.account },
  };
  hold(context, 'possible-duplicate', bill.lines, asked, twin.lines);
}

function followLink(link: Link, pair: [Bill, Bill], matches: boolean, context: Context): void {
  const [copy, kept] = link.copy === pair[0].account ? pair : [pair[1], pair[0]];
  if (matches) {
    for (const line of copy.lines) line.decisions = unique([...line.decisions, link.decision]);
    setAside(copy.lines, { state: 'rejected', reason: 'decision', by: idsOf(kept.lines) });
    return;
  }
  const message = `${capitalised(from(copy))} differs from ${from(kept)}, although the two accounts are linked as billing the same energy.`;
  hold(context, 'possible-duplicate', copy.lines, { message }, kept.lines);
}

/** For the claims of one site and activity, in order of arrival. */
export function holdSecondSuppliers(claims: readonly Claim[], context: Context): void {
  const first = claims[0]?.lines[0]?.record.supplier;
  if (claims.every(({ lines }) => lines.every(({ record }) => record.supplier === first))) return;

  const links = context.answers.all('link-accounts').map(linkOf);
  const counted = new Map<string, Bill[]>();
  const near = (key: string, end: number): Bill[] =>
    Array.from({ length: 2 * DAYS_APART + 1 }, (_, i) => counted.get(`${key}|${end + i - DAYS_APART}`) ?? []).flat();

  for (const bill of claims.flatMap(billsOf).filter(({ quantities }) => quantities.length > 0)) {
    const own = links.filter(({ counted, copy }) => counted === bill.account || copy === bill.account);
    // Linked accounts may round or read differently. Unequal deliveries are simply two deliveries.
    const partners = isMetered(bill.lines[0].claim.meter.activity)
      ? own.flatMap((link) => [link.counted, link.copy])
      : [];
    for (const twin of unique([...bill.quantities, ...partners].flatMap((key) => near(key, bill.end)))) {
      const open = inPlay(bill.lines[0]) && inPlay(twin.lines[0]) && !keptBoth(bill.lines[0], twin.lines[0]);
      if (!open || twin.supplier === bill.supplier) continue;
      const link = own.findLast(({ counted, copy }) => counted === twin.account || copy === twin.account);
      const matches = bill.quantities.some((quantity) => twin.quantities.includes(quantity));
      if (link) followLink(link, [bill, twin], matches, context);
      else ask(bill, twin, context);
    }
    if (inPlay(bill.lines[0]))
      for (const key of [...bill.quantities, bill.account]) append(counted, `${key}|${bill.end}`, bill);
  }
}
