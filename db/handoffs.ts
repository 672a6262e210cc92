import type { SignOff } from '../domain/close/snapshot.ts';
import type { HandoffStep } from '../domain/handoff/handoff.ts';
import { groupBy } from '../domain/shared/collections.ts';
import type { Period } from '../domain/shared/days.ts';
import { type DestinationSettings, destinationSettingsSchema } from '../domain/sources/connections.ts';
import type { Tx } from './database.ts';
import { bodiesOf } from './sql.ts';

export interface Handoff extends SignOff {
  id: number;
  requestId: string;
  period: Period;
  version: number;
  destination: string;
  /** As they were when it was asked for. */
  settings: DestinationSettings;
  checkOnly: boolean;
  steps: HandoffStep[];
}

export async function addHandoff(tx: Tx, handoff: Omit<Handoff, 'id' | 'steps'>): Promise<void> {
  await tx('handoffs').insert({ request_id: handoff.requestId, period: handoff.period, body: JSON.stringify(handoff) });
}

export async function addHandoffStep(tx: Tx, { id }: Handoff, step: HandoffStep): Promise<void> {
  await tx('handoff_steps').insert({ handoff_id: id, body: JSON.stringify(step) });
}

/** Oldest first. */
export async function handoffsWhere(tx: Tx, where: { period: Period } | { request_id: string }): Promise<Handoff[]> {
  const steps: { id: number; body: string }[] = await tx('handoff_steps as s')
    .join('handoffs as h', 'h.id', 's.handoff_id')
    .where(where)
    .orderBy('s.id')
    .select('h.id', 's.body');
  const byHandoff = groupBy(steps, ({ id }) => id);
  const rows = await tx('handoffs').where(where).orderBy('id').select('id', 'body');
  return rows.map(({ id, body }) => {
    const { settings, ...handoff } = JSON.parse(body);
    return {
      ...handoff,
      id,
      settings: destinationSettingsSchema.parse(settings),
      steps: bodiesOf(byHandoff.get(id) ?? []),
    };
  });
}
