import { z } from 'zod';
import { getVersion, listVersions } from '../db/closes.ts';
import { listConnections } from '../db/connections.ts';
import type { Tx } from '../db/database.ts';
import { type Handoff, handoffsWhere } from '../db/handoffs.ts';
import { endOf, handoffOutcomeSchema, type Parcel, parcelOf } from '../domain/handoff/handoff.ts';
import { may, personSchema, type User } from '../domain/shared/access.ts';
import type { Period } from '../domain/shared/days.ts';
import { hashOf } from '../domain/shared/hash.ts';
import { nameKey } from '../domain/shared/names.ts';
import { destinationSettingsSchema } from '../domain/sources/connections.ts';
import { sealedView } from './views.ts';

export async function loadParcel(tx: Tx, period: Period, number: number): Promise<Parcel> {
  const [{ version, snapshot }, first] = [await getVersion(tx, period, number), await getVersion(tx, period, 1)];
  const view = await sealedView(tx, snapshot);
  const mixed = await view.snapshot(view.meters.filter(({ summary }) => summary.consumed.length > 1));
  const lines = new Map(mixed.meters.map((each) => [each.meter.meter, each.lines]));
  return parcelOf(version, first.version.seal, view.meters, (meter) => lines.get(meter) ?? []);
}

const kindSchema = z.enum(['http', 'dcycle']);

export const destinationsSchema = z.object({
  destinations: z.array(
    z.object({
      name: z.string(),
      kind: kindSchema,
      settings: destinationSettingsSchema.nullable().describe('For admins and auditors.'),
    }),
  ),
});
export type Destinations = z.infer<typeof destinationsSchema>;

export const listDestinations = async (tx: Tx, user: User): Promise<Destinations> => ({
  destinations: (await listConnections(tx, 'destination')).map(({ name, settings }) => ({
    name,
    kind: settings.kind,
    settings: may(user, 'read-settings') ? settings : null,
  })),
});

export const handoffSchema = z.object({
  id: z.number(),
  period: z.string(),
  version: z.number(),
  destination: z.string(),
  checkOnly: z.boolean(),
  by: personSchema,
  at: z.string(),
  outcome: handoffOutcomeSchema.extend({ at: z.string() }).nullable().describe('Null while it runs.'),
});
export type HandoffReport = z.infer<typeof handoffSchema>;

export function handoffReportOf({
  id,
  period,
  version,
  destination,
  checkOnly,
  by,
  at,
  steps,
}: Handoff): HandoffReport {
  const end = endOf(steps);
  return { id, period, version, destination, checkOnly, by, at, outcome: end ? { ...end.outcome, at: end.at } : null };
}

export const handoffsSchema = z.object({
  period: z.string(),
  version: z.number().nullable().describe('The last approved version.'),
  destinations: z.array(
    z.object({
      name: z.string(),
      kind: kindSchema,
      status: z
        .enum(['not-sent', 'running', 'confirmed', 'mismatch', 'failed', 'out-of-date'])
        .describe('`out-of-date` once a later version is approved, or the settings change.'),
      last: handoffSchema.nullable(),
    }),
  ),
  history: z.array(handoffSchema).describe('Newest first.'),
});
export type Handoffs = z.infer<typeof handoffsSchema>;

export async function handoffsOf(tx: Tx, period: Period): Promise<Handoffs> {
  const version = (await listVersions(tx, period)).at(-1)?.version.version ?? null;
  const all = (await handoffsWhere(tx, { period })).reverse();
  const destinations = (await listConnections(tx, 'destination')).map(
    ({ name, settings }): Handoffs['destinations'][number] => {
      const last = all.find(({ destination }) => nameKey(destination) === nameKey(name));
      if (!last) return { name, kind: settings.kind, status: 'not-sent', last: null };
      const status = endOf(last.steps)?.outcome.status ?? 'running';
      const behind = status === 'confirmed' && (last.version !== version || hashOf(last.settings) !== hashOf(settings));
      return { name, kind: settings.kind, status: behind ? 'out-of-date' : status, last: handoffReportOf(last) };
    },
  );
  return { period, version, destinations, history: all.map(handoffReportOf) };
}
