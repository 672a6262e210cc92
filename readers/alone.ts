// Reading one file with no ledger behind it.
import { unique } from '../domain/collections.ts';
import { isTimeZone } from '../domain/days.ts';
import { type Outcome, type Problem, problemsIn, type Reading } from '../domain/reading.ts';
import type { SourceRecord } from '../domain/record.ts';
import { Refusal } from '../domain/refusal.ts';
import { templateSchema } from '../domain/template.ts';
import { validated } from '../domain/validation.ts';
import { failedReading, readDocument } from './read.ts';
import { type ReadContext, Unreadable } from './reader.ts';
import { unzip } from './zip.ts';

export interface LoneReading {
  outcome: Outcome;
  kind: string;
  supplier: string | null;
  account: string | null;
  invoice: string | null;
  records: (Omit<SourceRecord, 'meter' | 'activity'> & { meter: string | null; activity: string | null })[];
  problems: Problem[];
}

const WORST_FIRST: Outcome[] = ['failed', 'needs-review', 'parsed', 'skipped'];

async function readingsOf(name: string, bytes: Buffer, context: ReadContext): Promise<[string, Reading][]> {
  try {
    const members = (await unzip(bytes))?.map((member) => ({ ...member, name: `${name}/${member.name}` })) ?? [
      { name, bytes },
    ];
    const readings: [string, Reading][] = [];
    for (const member of members) readings.push([member.name, await readDocument(member.bytes, context)]);
    return readings;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return [[name, failedReading('zip', error)]];
  }
}

/** A zip reads as one document, with the worst outcome of its members. */
export async function readAlone(
  name: string,
  bytes: Buffer,
  given: { template?: unknown; timeZone?: string },
): Promise<LoneReading> {
  const { template, timeZone } = given;
  if (timeZone && !isTimeZone(timeZone))
    throw new Refusal('invalid', `${timeZone} is not a time zone such as Australia/Adelaide.`);
  const named = await readingsOf(name, bytes, {
    templates: template ? [{ ...validated(templateSchema, template), version: 1 }] : [],
    timeZone,
  });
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
    records: readings
      .flatMap(({ records }) => records)
      .map(({ meter = null, activity = null, ...rest }) => ({ meter, activity, ...rest })),
    problems: named.flatMap(([member, { problems }]) => problemsIn(member, problems)),
  };
}
