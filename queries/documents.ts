import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { standingDecisions } from '../db/decisions.ts';
import { documentNames } from '../db/document-names.ts';
import { type DocumentState, documentsSentBy, findDocuments, listArrivals, listDocuments } from '../db/documents.ts';
import { listMismatches } from '../db/figures.ts';
import { loadLedger } from '../db/ledger.ts';
import { recordsById, recordsOfReading, referencesOfDocuments } from '../db/records.ts';
import { outcomeSchema, problemsIn } from '../domain/records/reading.ts';
import { type LedgerRecord, type ReadRecord, readRecordSchema } from '../domain/records/record.ts';
import { personSchema, seesSite, type User } from '../domain/shared/access.ts';
import { unique } from '../domain/shared/collections.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { decisionRowOf, decisionSchema, itemsSeenBy, listItems, seesItem } from './items.ts';
import { paged, pageOf, pageQuery, pageSchema } from './paging.ts';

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

/** A user who has only some sites sees documents that hold nothing but those, and what they sent unless it holds another site. */
export async function visibleDocuments(tx: Tx, hashes: readonly string[], user: User): Promise<Set<string>> {
  if (user.sites === null) return new Set(hashes);
  const { scope } = await loadLedger(tx);
  const references = await referencesOfDocuments(tx, hashes);
  const documentsWhere = (test: (sites: string[]) => boolean): Set<string> =>
    new Set(
      references
        .filter(({ source }) => test(scope.claimantsOf(source).map(({ site }) => site)))
        .map(({ sha256 }) => sha256),
    );
  const foreign = documentsWhere((sites) => sites.some((site) => !seesSite(user, site)));
  const unplaced = documentsWhere((sites) => sites.length === 0);
  const placed = references.map(({ sha256 }) => sha256).filter((sha256) => !unplaced.has(sha256));
  return new Set([...placed, ...(await documentsSentBy(tx, user.id))].filter((sha256) => !foreign.has(sha256)));
}

export async function requireDocument(tx: Tx, sha256: string, user: User): Promise<DocumentState> {
  const state = (await findDocuments(tx, [sha256])).get(sha256);
  if (!state) throw new Refusal('not-found', `There is no document ${sha256}.`);
  if (!(await visibleDocuments(tx, [sha256], user)).has(sha256))
    throw new Refusal('forbidden', 'This needs access to every site in the document.');
  return state;
}

export const documentsQuery = z.object({
  outcome: outcomeSchema.optional(),
  search: z.string().max(200).optional().describe('Part of a name.'),
  ...pageQuery,
});
export const documentsSchema = z.object({ documents: z.array(documentSchema), page: pageSchema });
export type Documents = z.infer<typeof documentsSchema>;

/** Newest first. */
export async function documentsOf(tx: Tx, query: z.infer<typeof documentsQuery>, user: User): Promise<Documents> {
  if (user.sites === null && !query.search) {
    const { documents, total } = await listDocuments(tx, query);
    return { documents: documents.map((state) => rowOf(state)), page: pageOf(total, query) };
  }
  const wanted = query.search?.toLowerCase() ?? '';
  const named = (await documentNames(tx, query.outcome))
    .filter(({ name }) => name.toLowerCase().includes(wanted))
    .map(({ sha256 }) => sha256);
  const visible = await visibleDocuments(tx, named, user);
  const [hashes, page] = paged(
    named.filter((sha256) => visible.has(sha256)),
    query,
  );
  const states = await findDocuments(tx, hashes);
  return { documents: hashes.map((sha256) => rowOf(states.get(sha256) as DocumentState)), page };
}

export const documentQuery = z.object({
  record: z.coerce
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1)
    .optional()
    .describe('A record to give as `chosen`.'),
  ...pageQuery,
});

const listedRecordSchema = readRecordSchema.extend({
  id: z.number().optional(),
  inScope: z.string().optional().describe('The meter in scope that it belongs to.'),
  item: z.string().optional().describe('The open item that is about it.'),
});

export const documentDetailSchema = documentSchema.extend({
  deliveries: z.array(
    z.object({
      name: z.string(),
      source: z.string(),
      outcome: z.string(),
      at: z.string(),
      sender: personSchema,
      mail: z.string().nullable().describe('The document that is the mail in which it came.'),
    }),
  ),
  records: z.array(listedRecordSchema).describe('Under `needs-review`, the proposal.'),
  page: pageSchema,
  chosen: listedRecordSchema.nullable().describe('On whichever page it is, and from whichever reading.'),
  item: z.string().nullable().describe('The open item about its layout.'),
  decision: decisionSchema.nullable().describe('The decision that set it aside.'),
});
export type DocumentDetail = z.infer<typeof documentDetailSchema>;

export async function documentDetailOf(
  tx: Tx,
  sha256: string,
  query: z.infer<typeof documentQuery>,
  user: User,
): Promise<DocumentDetail> {
  const state = await requireDocument(tx, sha256, user);
  const arrivals = await listArrivals(tx, { sha256 });
  const enclosing = await findDocuments(tx, unique(arrivals.flatMap(({ archive }) => archive ?? [])));
  const mails = await visibleDocuments(tx, [...enclosing.keys()], user);
  const deliveries = arrivals.map(({ sha256: _, archive, ...delivery }) => ({
    ...delivery,
    mail: archive && enclosing.has(archive) && mails.has(archive) ? archive : null,
  }));
  const { proposal, recordCount } = state.reading;
  const [records, page] = proposal
    ? paged(proposal, query)
    : [await recordsOfReading(tx, state.readingId, query.offset, query.limit), pageOf(recordCount, query)];

  const ledger = await loadLedger(tx);
  const items = await itemsSeenBy(tx, ledger, user);
  const itemOf = new Map(items.flatMap((item) => item.records.map((id) => [id, item.id])));
  const listed = (stored: ReadRecord & Partial<LedgerRecord>): DocumentDetail['records'][number] => {
    const { reading: _, retired: __, document: ___, ...record } = stored;
    // A user may have sent a file about other sites, whose meters they must not learn from it.
    const meter = ledger.scope.meterOf(record);
    const inScope = meter && seesSite(user, meter.site) ? meter.meter : undefined;
    return { ...record, inScope, item: itemOf.get(record.id ?? 0) };
  };
  const [chosen] = query.record ? await recordsById(tx, [query.record]) : [];
  const decision = state.setAsideBy && (await standingDecisions(tx)).find(({ id }) => id === state.setAsideBy);
  return {
    ...rowOf(state),
    deliveries,
    records: records.map(listed),
    page,
    chosen: chosen?.document === sha256 ? listed(chosen) : null,
    item: items.find(({ documents }) => documents?.includes(sha256))?.id ?? null,
    decision: decision && seesItem(user, decision, ledger.scope) ? decisionRowOf(decision) : null,
  };
}

export const importResultSchema = z.object({
  documents: z.array(documentSchema.extend({ outcome: z.enum([...outcomeSchema.options, 'repeat']) })),
  openItems: z.number(),
  mismatches: z.array(z.string()).describe('Where the figures do not reconcile with the records.'),
});
export type ImportResult = z.infer<typeof importResultSchema>;

export async function importResultOf(tx: Tx, requestId: string, user: User): Promise<ImportResult> {
  const arrivals = await listArrivals(tx, { request_id: requestId });
  const states = await findDocuments(tx, unique(arrivals.map(({ sha256 }) => sha256)));
  return {
    documents: arrivals.map(({ name, sha256, outcome }) => ({
      ...rowOf(states.get(sha256) as DocumentState, name),
      outcome,
    })),
    openItems: (await listItems(tx, { offset: 0, limit: 1 }, user)).page.total,
    mismatches: user.sites ? [] : (await listMismatches(tx)).slice(0, 100).map(({ message }) => message),
  };
}
