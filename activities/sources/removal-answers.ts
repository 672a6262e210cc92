import { addDecision } from '../../db/decisions.ts';
import { loadLedger } from '../../db/ledger.ts';
import { referencesOfDocuments } from '../../db/records.ts';
import { keepRemovals } from '../../db/removals.ts';
import { markDecided } from '../../db/staleness.ts';
import type { Decision } from '../../domain/review/decision.ts';
import { itemId } from '../../domain/review/item.ts';
import { groupBy, unique } from '../../domain/shared/collections.ts';
import { periodsOfAll } from '../../domain/shared/days.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { removedFiles } from '../../queries/sources.ts';
import type { Handler } from '../handler.ts';
import { requireSites } from '../review/review.ts';

/** All are answered, or none. Each withdrawal is a decision of its own, so that it can be undone alone. */
export const answerRemovals: Handler<'answer-removals'> = async (
  tx,
  { removals, choice, reason },
  { requestId, user, by, at },
) => {
  const open = new Map((await removedFiles(tx)).map((file) => [file.id, file]));
  const answered = unique(removals);
  const files = answered.map((id) => {
    const file = open.get(id);
    if (file) return file;
    throw new Refusal('not-found', `No removed file with the id ${id} waits for an answer. It may have come back.`);
  });
  const { scope } = await loadLedger(tx);
  const spans = groupBy(
    await referencesOfDocuments(
      tx,
      files.map(({ document }) => document),
    ),
    ({ sha256 }) => sha256,
  );
  const decisions: Decision[] = [];
  for (const { document, message } of files) {
    const own = spans.get(document) ?? [];
    const claimants = own.map(({ source }) => scope.claimantsOf(source));
    const meters = unique(claimants.flat().map(({ meter }) => meter));
    // A record of no known meter could belong to any site.
    requireSites(user, { meters: claimants.every(({ length }) => length > 0) ? meters : [] }, scope);
    if (choice === 'keep') continue;
    const effect = { type: 'set-aside-documents' as const, documents: [document] };
    const decision = {
      item: itemId('withdrawal', requestId, document),
      kind: 'withdrawal',
      question: message,
      choice,
      reason,
      periods: periodsOfAll(own),
      meters,
      effect,
    };
    decisions.push(await addDecision(tx, decision, by, at));
  }
  if (choice === 'keep') await keepRemovals(tx, answered, { by, at, reason });
  else await markDecided(tx, scope, decisions);
  return { answered, items: decisions.map(({ item }) => item) };
};
