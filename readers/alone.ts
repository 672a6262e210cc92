// Reading one file with no ledger behind it.

import { templateSchema } from '../domain/bills/template.ts';
import { type ContractDraft, type ExportSummary, summaryOf } from '../domain/contracts/export-file.ts';
import type { Question } from '../domain/contracts/questions.ts';
import { type Doubt, type Outcome, type Problem, problemsIn, type Reading } from '../domain/records/reading.ts';
import type { ReadRecord } from '../domain/records/record.ts';
import { unique } from '../domain/shared/collections.ts';
import { isTimeZone } from '../domain/shared/days.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { validated } from '../domain/shared/validation.ts';
import { enclosuresOf } from './enclosures.ts';
import { failedReading, readDocument } from './read.ts';
import { type ReadContext, Unreadable } from './reader.ts';

export interface LoneReading {
  outcome: Outcome;
  kind: string;
  supplier: string | null;
  account: string | null;
  invoice: string | null;
  /** A bill's charges for its period. */
  cost?: string;
  currency?: string;
  records: (Omit<ReadRecord, 'meter' | 'activity'> & { meter: string | null; activity: string | null })[];
  problems: Problem[];
  doubts: Doubt[];
  delivery?: ExportSummary;
  proposal?: { yaml: string; questions: Question[] };
  sql?: string;
}

const WORST_FIRST: Outcome[] = ['failed', 'needs-review', 'parsed', 'skipped'];

type Read = (bytes: Buffer) => Promise<Reading>;

async function readerFor(contract: string | undefined, context: ReadContext): Promise<Read> {
  if (contract === undefined) return (bytes) => readDocument(bytes, context);
  const [{ readUnderGiven }, { contractFrom }] = await Promise.all([
    import('./tables/contracts/given.ts'),
    import('./tables/contracts/yaml.ts'),
  ]);
  const stored = { contract: contractFrom(contract), version: 1 };
  return (bytes) => readUnderGiven(stored, bytes, context);
}

/** The contract that a reviewer would be shown, and the steps as SQL. */
async function workingsOf({
  toConfirm,
  exportFacts,
}: Reading): Promise<Pick<LoneReading, 'delivery' | 'proposal' | 'sql'>> {
  if (!exportFacts) return {};
  const [{ yamlOf }, { scriptOf }] = await Promise.all([
    import('./tables/contracts/yaml.ts'),
    import('./tables/contracts/steps.ts'),
  ]);
  const draft = toConfirm?.draft as ContractDraft | undefined;
  return {
    delivery: summaryOf(exportFacts),
    proposal: draft && { yaml: yamlOf(draft.contract), questions: draft.questions },
    sql: scriptOf(exportFacts.steps, exportFacts.forms),
  };
}

async function readingsOf(name: string, bytes: Buffer, read: Read, depth = 0): Promise<[string, Reading][]> {
  try {
    const members = (await enclosuresOf(bytes, depth))?.members ?? [];
    if (members.length === 0) return [[name, await read(bytes)]];
    const readings: [string, Reading][] = [];
    for (const member of members)
      readings.push(...(await readingsOf(`${name}/${member.name}`, member.bytes, read, depth + 1)));
    return readings;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return [[name, failedReading('zip', error)]];
  }
}

/** A zip or a mail reads as one document, with the worst outcome of its members. */
export async function readAlone(
  name: string,
  bytes: Buffer,
  given: { template?: unknown; contract?: string; timeZone?: string; workings?: boolean },
): Promise<LoneReading> {
  const { template, timeZone } = given;
  if (timeZone && !isTimeZone(timeZone))
    throw new Refusal('invalid', `${timeZone} is not a time zone such as Australia/Adelaide.`);
  const context: ReadContext = {
    templates: template ? [{ ...validated(templateSchema, template), version: 1 }] : [],
    timeZone,
    zoneOf: () => timeZone,
  };
  const named = await readingsOf(name, bytes, await readerFor(given.contract, context));
  const readings = named.map(([, reading]) => reading);
  const shared = (field: 'kind' | 'supplier' | 'account' | 'invoice'): string | null => {
    const values = unique(readings.filter(({ kind }) => kind !== 'system-file').map((reading) => reading[field]));
    return (values.length === 1 && values[0]) || null;
  };
  return {
    outcome: WORST_FIRST.find((outcome) => readings.some((reading) => reading.outcome === outcome)) ?? 'skipped',
    kind: shared('kind') ?? 'other',
    supplier: shared('supplier'),
    account: shared('account'),
    invoice: shared('invoice'),
    ...(readings.length === 1 && { cost: readings[0]?.cost, currency: readings[0]?.currency }),
    records: readings
      .flatMap(({ records }) => records)
      .map(({ meter = null, activity = null, ...rest }) => ({ meter, activity, ...rest })),
    problems: named.flatMap(([member, { problems }]) => problemsIn(member, problems)),
    doubts: readings.flatMap(({ doubts = [] }) => doubts),
    ...(readings.length === 1 && given.workings && (await workingsOf(readings[0] as Reading))),
  };
}
