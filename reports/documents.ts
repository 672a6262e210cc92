import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { type DocumentState, documentsSentBy, findDocuments, listDeliveries, listDocuments } from '../db/documents.ts';
import { listMismatches } from '../db/figures.ts';
import { loadLedger } from '../db/ledger.ts';
import { recordsOfReading, sourcesOfDocuments } from '../db/records.ts';
import { personSchema, seesSite, type User } from '../domain/access.ts';
import { groupsOf, unique } from '../domain/collections.ts';
import { outcomeSchema, problemsIn } from '../domain/reading.ts';
import { sourceRecordSchema } from '../domain/record.ts';
import { Refusal } from '../domain/refusal.ts';
import { listItems } from './items.ts';
import { type PageQuery, paged, pageOf, pageQuery, pageSchema } from './paging.ts';

const documentSchema = z.object({
  name: z.string(),
  sha256: z.string(),
  outcome: outcomeSchema,
  kind: z.string(),
  reader: z.string(),
  size: z.number(),
  receivedAt: z.string(),
  supplier: z.string().nullable(),
  invoice: z.string().nullable(),
  recordCount: z.number(),
  setAside: z.boolean().describe('Whether a person skipped or withdrew it.'),
  problems: z.array(z.object({ message: z.string() })),
});

function rowOf(state: DocumentState, name = state.name): z.infer<typeof documentSchema> {
  const { sha256, outcome, size, receivedAt, reading } = state;
  const { kind, reader, supplier = null, invoice = null, recordCount } = reading;
  return {
    name,
    sha256,
    outcome,
    kind,
    reader,
    size,
    receivedAt,
    supplier,
    invoice,
    recordCount,
    setAside: state.setAsideBy !== null,
    problems: problemsIn(name, reading.problems),
  };
}

/** A user who has only some sites sees what they sent, and documents that hold nothing but their sites. */
export async function visibleDocuments(tx: Tx, hashes: readonly string[], user: User): Promise<Set<string>> {
  if (user.sites === null) return new Set(hashes);
  const { scope } = await loadLedger(tx);
  const isOwn = ({ source }: { source: string }): boolean =>
    scope.claimantsOf(source).length > 0 && scope.claimantsOf(source).every(({ site }) => seesSite(user, site));
  const own = groupsOf(await sourcesOfDocuments(tx, hashes), ({ sha256 }) => sha256).filter((sources) =>
    sources.every(isOwn),
  );
  return new Set([...own.map(([{ sha256 }]) => sha256), ...(await documentsSentBy(tx, user.id))]);
}

export async function requireDocument(tx: Tx, sha256: string, user: User): Promise<DocumentState> {
  const state = (await findDocuments(tx, [sha256])).get(sha256);
  if (!state) throw new Refusal('not-found', `There is no document ${sha256}.`);
  if (!(await visibleDocuments(tx, [sha256], user)).has(sha256))
    throw new Refusal('forbidden', 'This needs access to every site in the document.');
  return state;
}

export const documentsQuery = z.object({ outcome: outcomeSchema.optional(), ...pageQuery });
export const documentsSchema = z.object({ documents: z.array(documentSchema), page: pageSchema });
export type Documents = z.infer<typeof documentsSchema>;

/** Newest first. */
export async function documentsOf(tx: Tx, query: z.infer<typeof documentsQuery>, user: User): Promise<Documents> {
  if (user.sites === null) {
    const { documents, total } = await listDocuments(tx, query);
    return { documents: documents.map((state) => rowOf(state)), page: pageOf(total, query) };
  }
  const { documents: all } = await listDocuments(tx, { ...query, offset: 0, limit: Number.MAX_SAFE_INTEGER });
  const visible = await visibleDocuments(
    tx,
    all.map(({ sha256 }) => sha256),
    user,
  );
  const [documents, page] = paged(
    all.filter(({ sha256 }) => visible.has(sha256)),
    query,
  );
  return { documents: documents.map((state) => rowOf(state)), page };
}

export const documentDetailSchema = documentSchema.extend({
  deliveries: z.array(
    z.object({ name: z.string(), source: z.string(), outcome: z.string(), at: z.string(), sender: personSchema }),
  ),
  records: z
    .array(sourceRecordSchema.extend({ id: z.number().optional() }))
    .describe('Under `needs-review`, the proposal.'),
  page: pageSchema,
});
export type DocumentDetail = z.infer<typeof documentDetailSchema>;

export async function documentDetailOf(tx: Tx, sha256: string, query: PageQuery, user: User): Promise<DocumentDetail> {
  const state = await requireDocument(tx, sha256, user);
  const deliveries = (await listDeliveries(tx, { sha256 })).map(({ name, source, outcome, at, sender }) => ({
    name,
    source,
    outcome,
    at,
    sender,
  }));
  const { proposal, recordCount } = state.reading;
  const [records, page] = proposal
    ? paged(proposal, query)
    : [await recordsOfReading(tx, state.readingId, query.offset, query.limit), pageOf(recordCount, query)];
  return { ...rowOf(state), deliveries, records, page };
}

export const importResultSchema = z.object({
  documents: z.array(documentSchema.extend({ outcome: z.enum([...outcomeSchema.options, 'repeat']) })),
  openItems: z.number(),
  mismatches: z.array(z.string()).describe('Where the figures do not reconcile with the records.'),
});
export type ImportResult = z.infer<typeof importResultSchema>;

export async function importResultOf(tx: Tx, requestId: string, user: User): Promise<ImportResult> {
  const deliveries = await listDeliveries(tx, { request_id: requestId });
  const states = await findDocuments(tx, unique(deliveries.map(({ sha256 }) => sha256)));
  return {
    documents: deliveries.map(({ name, sha256, outcome }) => ({
      ...rowOf(states.get(sha256) as DocumentState, name),
      outcome,
    })),
    openItems: (await listItems(tx, { offset: 0, limit: 1 }, user)).page.total,
    mismatches: user.sites ? [] : (await listMismatches(tx)).slice(0, 100).map(({ message }) => message),
  };
}
