import { addDecision, decisionHistory, undoDecision } from '../../db/decisions.ts';
import { itemPartsById } from '../../db/figures.ts';
import { loadLedger } from '../../db/ledger.ts';
import { recordsById } from '../../db/records.ts';
import { reviseMeters } from '../../db/settings.ts';
import { markDecided } from '../../db/staleness.ts';
import { wasMergedIn } from '../../domain/meters/former-names.ts';
import type { Scope } from '../../domain/meters/scope.ts';
import type { Decision } from '../../domain/review/decision.ts';
import type { Item } from '../../domain/review/item.ts';
import { altersScope, decisionOn, effectOf, meterAfterUndo, requireChoice } from '../../domain/review/review.ts';
import { requireAllSites, type User } from '../../domain/shared/access.ts';
import { unique } from '../../domain/shared/collections.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { findItems, seesItem } from '../../queries/items.ts';
import { calculateMeters } from '../calculation/calculate.ts';
import { rereadForUndo } from '../extraction/rereading.ts';
import type { Handler } from '../handler.ts';
import { confirmLayout, retractLayout } from './layouts.ts';

export function requireSites(user: User, about: Pick<Item, 'meters'>, scope: Scope): void {
  if (!seesItem(user, about, scope))
    throw new Refusal('forbidden', 'This needs access to every site that it concerns.');
}

const alreadyDecided = ({ item, by, choice }: Decision): Refusal =>
  new Refusal('already-decided', `Item ${item} was already decided by ${by.name}: ${choice}. Undo that first.`);

/** All the items are decided, or none. */
export const decide: Handler<'decide'> = async (tx, { items: ids, ...answer }, asker) => {
  const { requestId, user, by, at } = asker;
  const ledger = await calculateMeters(
    tx,
    (await itemPartsById(tx, ids)).flatMap(({ meters }) => meters),
  );
  const open = await findItems(tx, ids, ledger);
  const decisions: Decision[] = [];
  let { scope } = ledger;
  for (const id of unique(ids)) {
    const [item, earlier] = [open.get(id), ledger.answers.to(id)];
    const about = item ?? earlier;
    if (!about) throw new Refusal('not-found', `No open item has the id ${id}. Newer data may have settled it.`);
    requireSites(user, about, scope);
    if (!item) throw alreadyDecided(earlier as Decision);

    requireChoice(item, answer.choice);
    const needsRecords = item.kind === 'unknown-meter' || item.kind === 'outside-dates';
    const effect =
      answer.choice === 'confirm'
        ? await confirmLayout(tx, item, answer, asker)
        : effectOf(item, answer, needsRecords ? await recordsById(tx, item.records) : [], scope);
    const decision = await addDecision(tx, decisionOn(item, answer, effect), by, at);
    if (altersScope(effect)) requireAllSites(user);
    if (effect.type === 'change-scope') {
      await reviseMeters(tx, requestId, [[effect.after.meter, effect.after]]);
      scope = scope.with(effect.after);
    }
    decisions.push(decision);
  }
  await markDecided(tx, ledger.scope, decisions);
  return { decided: decisions.map(({ item }) => item) };
};

export const undo: Handler<'undo'> = async (tx, { item, reason }, asker) => {
  const { requestId, user, by, at } = asker;
  const { answers, scope } = await loadLedger(tx);
  const decision = answers.to(item);
  if (!decision) throw new Refusal('not-found', `No decision stands on item ${item}.`);
  requireSites(user, decision, scope);
  if (altersScope(decision.effect)) requireAllSites(user);
  await undoDecision(tx, decision, { by, at, reason });

  const { effect } = decision;
  if (effect.type === 'confirm-layout') await retractLayout(tx, effect, asker);
  await rereadForUndo(tx, requestId, effect);
  const meter = effect.type === 'change-scope' && scope.find(effect.after.meter);
  // A merged meter holds more than the one that the decision changed, so it stays as it is.
  if (meter && !wasMergedIn(meter, effect.after.meter) && (effect.before || !meter.mergedNames)) {
    // An earlier extension that was undone while this one stood could not narrow the meter then.
    const hidden = (await decisionHistory(tx))
      .filter(({ id, undone }) => id < decision.id && undone && undone.at >= decision.at)
      .flatMap((each) =>
        each.effect.type === 'change-scope' && scope.find(each.effect.before?.meter ?? '') === meter ? each.effect : [],
      );
    await reviseMeters(tx, requestId, [[meter.meter, meterAfterUndo(meter, [effect, ...hidden.reverse()])]]);
  }
  await markDecided(tx, scope, [decision]);
  return { undone: item };
};
