import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { findDocuments } from '../db/documents.ts';
import { currentPolicies } from '../db/settings.ts';
import { labelOf } from '../domain/close/label.ts';
import { type Reason, recordStateSchema } from '../domain/counting/candidate.ts';
import { type Factor, type FactorRef, factorSchema } from '../domain/emissions/factor.ts';
import { kgCo2eOfPart, marketBasisSchema } from '../domain/emissions/market.ts';
import { asCounted, type Entry, type Line, lookupIn } from '../domain/emissions/meter-month.ts';
import { wholeOf } from '../domain/inventory/part.ts';
import { isCalled } from '../domain/meters/former-names.ts';
import { type LedgerRecord, readRecordSchema, recordName } from '../domain/records/record.ts';
import type { User } from '../domain/shared/access.ts';
import { groupBy, unique } from '../domain/shared/collections.ts';
import type { Period } from '../domain/shared/days.ts';
import { sumKnown } from '../domain/shared/decimal.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { listed, periodName } from '../domain/shared/wording.ts';
import { decisionRowOf, decisionSchema } from './items.ts';
import { paged, pageQuery, pageSchema } from './paging.ts';
import { meterRowOf, meterRowSchema, versionQuery, visibleMeters } from './report.ts';
import { metersSeenBy } from './settings.ts';
import { viewOf } from './views.ts';

export const traceQuery = z.object({ meter: z.string(), version: versionQuery, ...pageQuery });

const documentSchema = z.object({ name: z.string(), sha256: z.string(), receivedAt: z.string() });

const tracedSchema = readRecordSchema.extend({
  id: z.number(),
  state: recordStateSchema,
  note: z.string().nullable().describe('Why it does not count, or not in full.'),
  asRead: readRecordSchema
    .pick({ start: true, end: true, quality: true })
    .optional()
    .describe('What the source said, where it counts otherwise. `original` is always its quantity.'),
  document: documentSchema,
  repeatedIn: z.array(documentSchema),
  factor: factorSchema.nullable().describe('The factor of its first part.'),
  counted: z.string().nullable().describe('How much of it counts in this period, for the whole meter.'),
  kgCo2e: z.string().nullable(),
  parts: z.array(
    z.object({
      start: z.string(),
      end: z.string(),
      quantity: z.string(),
      method: z.string().nullable(),
      factor: factorSchema.nullable(),
      kgCo2e: z.string().nullable(),
    }),
  ),
  decisions: z.array(decisionSchema),
});

export const traceSchema = z.object({
  period: z.string(),
  label: z.string(),
  version: z.number().nullable(),
  meter: meterRowSchema,
  market: z
    .array(
      z.object({
        basis: marketBasisSchema,
        quantity: z.string(),
        factor: factorSchema.nullable(),
        kgCo2e: z.string().nullable(),
      }),
    )
    .describe('How the market-based figure is made up. Empty where it is the location-based one.'),
  records: z.array(tracedSchema),
  page: pageSchema,
});
export type Trace = z.infer<typeof traceSchema>;

const NOTES: Partial<Record<Reason, string>> = {
  revision: 'Replaced by a later revision',
  repeat: 'Already counted',
  displaced: 'Its days are taken',
  reversed: 'Reversed in full',
  rebilled: 'Rebilled',
  moved: 'A later issue of its invoice has it on another meter',
  total: 'The other lines of its invoice already count it',
  redated: 'Moved to other days by a correction',
  reread: 'Its document has been read again',
  'document-withdrawn': 'Its document was withdrawn',
  decision: 'Set aside by a reviewer',
};

function noteOn(
  { state, reason, by = [] }: Entry,
  lines: readonly Line[],
  records: Map<number, LedgerRecord>,
): string | null {
  if (state === 'held') return `Waits on an item: ${reason}.`;
  if (state === 'accepted' && by.length === 0 && !lines.some((line) => !line.later))
    return 'Counts whole in the month in which it ends.';
  const note = reason ? NOTES[reason] : by.length > 0 && 'Some of its days are taken';
  const names = unique(by.flatMap((id) => records.get(id) ?? []).map(recordName));
  return note ? `${note}${names.length > 0 ? `: see ${listed(names)}` : ''}.` : null;
}

export async function traceOf(tx: Tx, period: Period, query: z.infer<typeof traceQuery>, user: User): Promise<Trace> {
  const view = await viewOf(tx, period, query.version ?? 'latest');
  const { basis, meters } = await view.snapshot(
    visibleMeters(view, user).filter(({ meter }) => isCalled(meter, query.meter)),
  );
  const [evidence] = meters;
  if (!evidence)
    throw new Refusal('not-found', `No meter called "${query.meter}" is in scope in ${periodName(period)}.`);

  const whole = wholeOf(evidence);
  const recordOf = lookupIn(evidence.records);
  const [linesOf, byId] = [
    groupBy(whole.lines, ({ record }) => record),
    new Map(whole.records.map((each) => [each.id, each])),
  ];
  const documents = await findDocuments(tx, unique(evidence.records.map(({ document }) => document)));
  const documentOf = (sha256: string): z.infer<typeof documentSchema> => {
    const { name = '', receivedAt = '' } = documents.get(sha256) ?? {};
    return { name, sha256, receivedAt };
  };
  const factorOf = (named: FactorRef | null | undefined): Factor | null =>
    basis.factors.find(({ id, version }) => id === named?.id && version === named.version) ?? null;
  // A link between two accounts may have been made about another site's bills.
  const sees = await metersSeenBy(tx, user);
  const decisions = basis.decisions.filter(({ meters }) => meters.every((meter) => sees({ meter })));
  const traced = ([entry, { reading: _, retired: __, ...record }]: [Entry, LedgerRecord]): Trace['records'][number] => {
    const lines = linesOf.get(entry.record) ?? [];
    const parts = lines.map(({ start, end, quantity, method, factor, kgCo2e }) => {
      return { start, end, quantity, method: method ?? null, factor: factorOf(factor), kgCo2e };
    });
    const copies = unique((entry.repeats ?? []).map((id) => recordOf(id).document));
    const { start, end, quality } = recordOf(record.id);
    return {
      ...record,
      asRead: entry.restated && { start, end, quality },
      state: entry.state,
      note: noteOn(entry, lines, byId),
      document: documentOf(record.document),
      repeatedIn: copies.filter((sha256) => sha256 !== record.document).map(documentOf),
      factor: parts[0]?.factor ?? null,
      counted: sumKnown(parts.map(({ quantity }) => quantity)),
      kgCo2e: sumKnown(parts.map(({ kgCo2e }) => kgCo2e)),
      parts,
      decisions: decisions.filter(({ id }) => entry.decisions?.includes(id)).map(decisionRowOf),
    };
  };
  const all = evidence.entries
    .map((entry): [Entry, LedgerRecord] => [entry, asCounted(recordOf(entry.record), entry)])
    .sort(
      ([a, one], [b, other]) =>
        Number(b.state === 'accepted') - Number(a.state === 'accepted') ||
        one.start.localeCompare(other.start) ||
        one.id - other.id,
    );
  const [records, page] = paged(all, query);
  const label = labelOf(view, await currentPolicies(tx));
  return {
    period,
    label,
    version: view.version?.version ?? null,
    meter: meterRowOf(evidence),
    market: (evidence.summary.market?.parts ?? []).map((part) => ({
      basis: part.basis,
      quantity: part.quantity,
      factor: factorOf(part.factor),
      kgCo2e: kgCo2eOfPart(part),
    })),
    records: records.map(traced),
    page,
  };
}
