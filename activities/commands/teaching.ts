import type { Tx } from '../../db/database.ts';
import { findDocuments } from '../../db/documents.ts';
import { queueRereading } from '../../db/work.ts';
import type { EffectOf } from '../../domain/decision.ts';
import type { Item } from '../../domain/item.ts';
import { contractTeacher } from './contracts.ts';
import type { Asker, Teacher } from './handler.ts';
import { templateTeacher } from './layouts.ts';

const TEACHERS = { template: templateTeacher, contract: contractTeacher };

export async function confirmLayout(
  tx: Tx,
  item: Item,
  answer: Parameters<Teacher['confirm']>[2],
  asker: Asker,
): Promise<EffectOf<'confirm-layout'>> {
  const { documents = [], teaches = 'template' } = item;
  const states = await findDocuments(tx, documents);
  const waiting = documents.flatMap((sha256) => states.get(sha256) ?? []);
  const { id, version, reread } = await TEACHERS[teaches].confirm(tx, waiting, answer, asker);
  await queueRereading(tx, asker.requestId, [...documents, ...reread]);
  return { type: 'confirm-layout', documents, teaches, id, version };
}

export async function retractLayout(tx: Tx, effect: EffectOf<'confirm-layout'>, asker: Asker): Promise<void> {
  const reread = await TEACHERS[effect.teaches].retract(tx, effect, asker);
  await queueRereading(tx, asker.requestId, [...effect.documents, ...reread]);
}
