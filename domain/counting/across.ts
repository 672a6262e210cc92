// An invoice is one thing across the ledger. This finds what its lines on one meter mean for its lines on another.
// It reads only records and decisions, so each supply can work out the same answer for itself.
import type { Meter } from '../meters/meter.ts';
import { compareRevisions, isWholeRevision, type LedgerRecord } from '../records/record.ts';
import { invoiceKey, supplierKey, suppliersAgree } from '../records/spellings.ts';
import type { Answers } from '../review/decision.ts';
import { item } from '../review/item.ts';
import { append, flatMap, groupBy, groupsOf, type NonEmpty, unique } from '../shared/collections.ts';
import { periodsOfAll } from '../shared/days.ts';
import { isPositive } from '../shared/decimal.ts';
import { counted } from '../shared/wording.ts';
import { byAccess, reaches } from './access.ts';
import {
  type Candidate,
  type Context,
  earlierVersions,
  idsOf,
  inPlay,
  keptBoth,
  questionId,
  recordsOf,
  setAside,
} from './candidate.ts';
import { claimsByIdentity } from './claims.ts';
import { uncoveredBy } from './coverage.ts';
import { applyDecisions, withdrawnAmong } from './decided.ts';
import { cancels } from './earlier-issues.ts';
import { correctedBy } from './rebills.ts';
import { settleVersions } from './versions.ts';

interface Question {
  id: string;
  message: string;
}

/** All by the id of a record. */
export class Across {
  /** The records that took it to another meter. */
  readonly moved = new Map<number, number[]>();
  readonly held = new Map<number, Question[]>();
  readonly doubted = new Map<number, Question[]>();
  /** Rebills whose invoice is on another meter. */
  readonly found = new Set<number>();
  readonly withdrawn = new Set<number>();
}

interface Inquiry {
  across: Across;
  answers: Answers;
}

const meterOf = ({ claim }: Candidate): Meter => claim.meter;
const isUse = (line: Candidate): boolean => inPlay(line) && isPositive(line.record.quantity ?? '0');
const factKey = ({ record, claim }: Candidate): string =>
  `fact|${claim.meter.activity}|${record.direction}|${record.start}|${record.end}|${record.quantity}`;
const wholeRevisionOf = ({ claim }: Candidate): string | undefined => claim.revisions.find(isWholeRevision);

/** An invoice that gives no revision is its first issue. */
const issueOf = (line: Candidate): string | undefined =>
  line.claim.revisions.length > 0 ? wholeRevisionOf(line) : '1';

// The messages name no meter and no figure, since a reader may have access to only one of the sites.
function ask(
  fresh: readonly Candidate[],
  old: readonly Candidate[],
  message: string,
  { across, answers }: Inquiry,
): void {
  const inOrder = (lines: readonly Candidate[]): number[] => idsOf(lines).sort((a, b) => a - b);
  const question = { id: questionId(answers, 'conflict', inOrder(fresh), inOrder(old)), message };
  for (const id of idsOf(fresh)) append(across.held, id, question);
  for (const id of idsOf(old)) append(across.doubted, id, question);
}

/** Those of the `gone` lines that a new issue plainly has on another meter, each with its new line. */
function movesOf(
  gone: readonly Candidate[],
  fresh: readonly Candidate[],
  old: readonly Candidate[],
): Map<Candidate, Candidate> {
  const placeOf = (line: Candidate): string => `${meterOf(line).meter}|${line.record.line}`;
  const keysOf = (line: Candidate): string[] => {
    const { supplier, account, line: number } = line.record;
    return [factKey(line), ...(supplier && account && number ? [`line|${invoiceKey(account)}|${number}`] : [])];
  };
  const had = new Set(old.map(placeOf));
  const arrivals = new Map<string, Candidate[]>();
  for (const line of fresh.filter((each) => !had.has(placeOf(each))))
    for (const key of keysOf(line)) append(arrivals, key, line);
  const [moves, taken] = [new Map<Candidate, Candidate>(), new Set<Candidate>()];
  for (const line of gone) {
    for (const waiting of keysOf(line).map((key) => arrivals.get(key) ?? [])) {
      while (taken.has(waiting.at(-1) as Candidate)) waiting.pop();
      const to = waiting.at(-1);
      if (!to || moves.has(line) || !reaches(to.source, meterOf(line))) continue;
      moves.set(line, to);
      taken.add(to);
    }
  }
  return moves;
}

/** `gone` are the lines on meters that the new issue lacks. Nothing moves while any of them is in doubt. */
function replace(
  fresh: NonEmpty<Candidate>,
  gone: readonly Candidate[],
  moves: Map<Candidate, Candidate>,
  how: string,
  inquiry: Inquiry,
): void {
  const open = gone.filter(
    (line) => !moves.has(line) && !(line.decisions.length > 0 && fresh.some((each) => keptBoth(line, each))),
  );
  const meters = counted(unique(open.map(meterOf)).length, 'meter');
  const message = `Invoice ${gone[0]?.record.invoice} was ${how} without its lines for ${meters}. Use the new if it replaces the whole invoice, or keep both if those lines stand.`;
  if (open.length > 0) ask(fresh, open, message, inquiry);
  else for (const [line, to] of moves) inquiry.across.moved.set(line.record.id, [to.record.id]);
}

function followRevision(lines: readonly Candidate[], inquiry: Inquiry): void {
  const standing = lines.filter((line) => inPlay(line) && line.record.unit && wholeRevisionOf(line));
  const top =
    unique(standing.map(wholeRevisionOf) as string[])
      .sort(compareRevisions)
      .at(-1) ?? '';
  const order = (line: Candidate): number => compareRevisions(issueOf(line) ?? top, top);
  const fresh = standing.filter((line) => order(line) === 0) as NonEmpty<Candidate>;
  const [old, meters] = [lines.filter((line) => order(line) < 0), new Set(fresh.map(meterOf))];
  const absent = old.filter((line) => isUse(line) && !meters.has(meterOf(line)));
  if (absent.length === 0) return;
  // A file may count the revisions of each row, so a line that it gives again is not left out. Not so a file that has
  // a meter's line in both issues.
  const copiesOf = (some: readonly Candidate[]): LedgerRecord[] =>
    flatMap(unique(some.map(({ claim }) => claim)), ({ copies }) => copies);
  const copies = copiesOf(lines.filter((line) => meters.has(meterOf(line))));
  const readings = new Set(flatMap(copies, ({ reading, revision }) => (revision === top ? [reading] : [])));
  for (const { reading, revision } of copies) if (revision !== top) readings.delete(reading);
  const isBeside = ({ claim }: Candidate): boolean => claim.copies.some(({ reading }) => readings.has(reading));
  const moves = movesOf(absent, fresh, old);
  const beside = absent.filter((line) => isBeside(line) && moves.has(line));
  for (const line of beside) moves.delete(line);
  replace(fresh, [...absent.filter((line) => !isBeside(line)), ...beside], moves, 'issued again', inquiry);
}

function followRebills(lines: readonly Candidate[], naming: readonly Candidate[], inquiry: Inquiry): void {
  const fresh = naming.filter((line) => isUse(line) && !line.record.adds) as NonEmpty<Candidate>;
  if (fresh.length === 0) return;
  for (const id of idsOf(fresh)) inquiry.across.found.add(id);
  const credits = groupBy(
    naming.filter((line) => inPlay(line) && line.record.quantity?.startsWith('-')),
    meterOf,
  );
  const [billed, meters] = [groupBy(lines.filter(isUse), meterOf), new Set(fresh.map(meterOf))];
  const isCancelled = (meter: Meter): boolean => cancels(credits.get(meter) ?? [], billed.get(meter) ?? []);
  // Credits say which meters of the invoice are billed again.
  if ([...meters].every(isCancelled)) return;
  const gone = flatMap(billed, ([meter, own]) => (meters.has(meter) || isCancelled(meter) ? [] : own));
  // On a meter that the invoice billed too, a short rebill may replace that meter's line or join it.
  const mayJoin = [...meters].some((meter) => billed.has(meter)) && fresh.length < lines.filter(isUse).length;
  const moves = movesOf(mayJoin ? [] : gone, fresh, lines);
  const [first] = gone;
  const isSameSupply = (line: Candidate): boolean =>
    meterOf(line).activity === first?.claim.meter.activity && reaches(line.source, first.claim.meter);
  if (
    billed.size === 1 &&
    meters.size === 1 &&
    fresh.length >= gone.length &&
    fresh.every(isSameSupply) &&
    uncoveredBy(fresh, gone).length === 0
  )
    for (const line of gone) moves.set(line, fresh[0]);
  if (gone.length > 0) replace(fresh, gone, moves, `rebilled by ${fresh[0].record.invoice ?? 'a record'}`, inquiry);
}

/** One line under two meters in two files, where no revision says that it moved. */
function findRepeatedLines(lines: readonly Candidate[], inquiry: Inquiry): void {
  const keysOf = (line: Candidate): string[] => {
    const { supplier, account, line: number, start, end } = line.record;
    const named = [supplier && number && `line|${number}`, account && `account|${invoiceKey(account)}|${start}|${end}`];
    return [factKey(line), ...flatMap(named, (key) => (key ? [`${meterOf(line).activity}|${key}`] : []))];
  };
  const places = (file: Candidate, { meter }: Meter, key: string): string[] =>
    file.claim.copies.map(({ reading }) => `${reading}|${meter}|${key}`);
  const stated = new Set(flatMap(lines, (line) => flatMap(keysOf(line), (key) => places(line, meterOf(line), key))));
  const { across } = inquiry;
  const firsts = new Map<string, Candidate>();
  const pairs = new Map<Candidate, Candidate>();
  for (const line of lines
    .filter((each) => isUse(each) && !across.moved.has(each.record.id))
    .sort((a, b) => a.record.id - b.record.id)) {
    for (const key of keysOf(line)) {
      const first = firsts.get(key) ?? line;
      firsts.set(key, first);
      const [a, b] = [first.record.line, line.record.line];
      const known = [...places(first, meterOf(line), key), ...places(line, meterOf(first), key)];
      const ordered = compareRevisions(wholeRevisionOf(first) ?? '', wholeRevisionOf(line) ?? '') !== 0;
      if (ordered || (a && b && a !== b) || known.some((place) => stated.has(place)) || keptBoth(line, first)) continue;
      if (!pairs.has(line)) pairs.set(line, first);
    }
  }
  for (const own of groupsOf(pairs.keys(), ({ claim }) => claim)) {
    const message = `Invoice ${own[0].record.invoice} already has this line on another meter, from another file. Use the new if it has moved, or keep both if they are separate.`;
    ask(own, unique(own.map((line) => pairs.get(line) as Candidate)), message, inquiry);
  }
}

/** Two suppliers can give the same number, but hardly for the same days and quantity. */
function bySupplier(lines: readonly Candidate[]): NonEmpty<Candidate>[] {
  const named = groupsOf(lines, ({ record }) => supplierKey(record.supplier));
  const suppliers: NonEmpty<Candidate>[] = [];
  for (const own of named.sort(([a], [b]) => (b.record.supplier?.length ?? 0) - (a.record.supplier?.length ?? 0))) {
    const facts = new Set(own.map(factKey));
    const same = suppliers.find(
      (other) =>
        suppliersAgree(other[0].record.supplier, own[0].record.supplier) ||
        other.some((line) => facts.has(factKey(line))),
    );
    if (same) for (const line of own) same.push(line);
    else suppliers.push(own);
  }
  return suppliers;
}

/** `invoices` has, for each number, every record in the ledger that bears it or names it, in order of arrival. */
export function acrossMeters(invoices: Map<string, Map<Meter, LedgerRecord[]>>, answers: Answers): Across {
  const inquiry = { across: new Across(), answers };
  for (const [number, byMeter] of invoices) {
    if (byMeter.size < 2) continue;
    const context: Context = { answers, policies: {}, items: [] };
    const identities = flatMap(byMeter, ([meter, records]) =>
      claimsByIdentity(meter, byAccess(meter, records, answers)[0], answers),
    );
    const linesOf = (): Candidate[] => flatMap(identities, (claims) => flatMap(claims, (claim) => claim.lines));
    const withdrawn = new Set(withdrawnAmong(linesOf()));
    for (const id of withdrawn) inquiry.across.withdrawn.add(id);
    applyDecisions(linesOf(), withdrawn, context);
    for (const versions of identities) settleVersions(versions, context);
    for (const all of bySupplier(linesOf().filter(({ claim }) => claim.copies.length > 0))) {
      const own = all.filter(({ claim }) => claim.number === number);
      if (own.length === 0) continue;
      followRevision(own, inquiry);
      const left = own.filter(({ record }) => !inquiry.across.moved.has(record.id));
      followRebills(
        left,
        all.filter((line) => correctedBy(line) === number),
        inquiry,
      );
      findRepeatedLines(own, inquiry);
    }
  }
  return inquiry.across;
}

/** Applies the findings to one meter's lines. Each meter raises its own part of a question. */
export function followInvoices(meter: Meter, lines: readonly Candidate[], across: Across, context: Context): void {
  if (across.moved.size + across.held.size === 0) return;
  const about = <T>(found: Map<number, T[]>, { source, repeats }: Candidate): T[] =>
    flatMap([source.id, ...repeats], (id) => found.get(id) ?? []);
  const parts = new Map<Question, Candidate[]>();
  for (const line of lines) {
    const by = about(across.moved, line);
    if (by.length > 0) setAside([line], { state: 'superseded', reason: 'moved', by });
    for (const question of [...about(across.held, line), ...about(across.doubted, line)]) append(parts, question, line);
  }
  for (const [question, own] of parts) {
    const isHeld = (line: Candidate): boolean => about(across.held, line).includes(question);
    setAside(own.filter(isHeld), { state: 'held', reason: 'conflict' });
    const replaced = flatMap(flatMap(unique(own.map(({ claim }) => claim)), earlierVersions), (claim) => claim.lines);
    context.items.push(
      item({
        ...question,
        kind: 'conflict',
        meter: meter.meter,
        meters: [meter.meter],
        periods: periodsOfAll(recordsOf([...own, ...replaced])),
        records: idsOf(own.filter(isHeld)),
        others: idsOf(own.filter((line) => !isHeld(line))),
      }),
    );
  }
}
