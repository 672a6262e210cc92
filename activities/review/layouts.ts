import type { Tx } from '../../db/database.ts';
import { findDocuments } from '../../db/documents.ts';
import { queueRereading } from '../../db/work.ts';
import type { EffectOf } from '../../domain/review/decision.ts';
import type { Item } from '../../domain/review/item.ts';
import type { Asker, LayoutKind } from '../handler.ts';
import { billLayouts } from './bills.ts';
import { contractLayouts } from './contracts.ts';

const LAYOUT_KINDS = { template: billLayouts, contract: contractLayouts };

export async function confirmLayout(
  tx: Tx,
  item: Item,
  answer: Parameters<LayoutKind['confirm']>[2],
  asker: Asker,
): Promise<EffectOf<'confirm-layout'>> {
  const { documents = [], teaches = 'template' } = item;
  const states = await findDocuments(tx, documents);
  const waiting = documents.flatMap((sha256) => states.get(sha256) ?? []);
  const { id, version, reread } = await LAYOUT_KINDS[teaches].confirm(tx, waiting, answer, asker);
  await queueRereading(tx, asker.requestId, [...documents, ...reread]);
  return { type: 'confirm-layout', documents, teaches, id, version };
}

export async function retractLayout(tx: Tx, effect: EffectOf<'confirm-layout'>, asker: Asker): Promise<void> {
  const reread = await LAYOUT_KINDS[effect.teaches].retract(tx, effect, asker);
  await queueRereading(tx, asker.requestId, [...effect.documents, ...reread]);
}
