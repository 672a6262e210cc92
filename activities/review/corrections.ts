// Decisions that nobody was asked for. Each gets an item id of its own, so that it can be undone like any other.
import type { Tx } from '../../db/database.ts';
import { addDecision } from '../../db/decisions.ts';
import { monthsOfMeters } from '../../db/figures.ts';
import { type Ledger, loadLedger } from '../../db/ledger.ts';
import { recordsById, referencesOfDocuments } from '../../db/records.ts';
import { markDecided } from '../../db/staleness.ts';
import { asCounted, type Entry } from '../../domain/emissions/meter-month.ts';
import type { Meter } from '../../domain/meters/meter.ts';
import { type LedgerRecord, recordFault, recordSummary } from '../../domain/records/record.ts';
import type { NewDecision } from '../../domain/review/decision.ts';
import { itemId } from '../../domain/review/item.ts';
import { amendmentOf } from '../../domain/review/review.ts';
import { unique } from '../../domain/shared/collections.ts';
import { periodsOfAll } from '../../domain/shared/days.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { amount, capitalised, spanName } from '../../domain/shared/wording.ts';
import { requireDocument } from '../../queries/documents.ts';
import { calculateMeters } from '../calculation/calculate.ts';
import type { Asker, Handler } from '../handler.ts';
import { requireSites } from './review.ts';

async function record(
  tx: Tx,
  ledger: Ledger,
  decision: Omit<NewDecision, 'item'>,
  { requestId, user, by, at }: Asker,
): Promise<{ item: string }> {
  requireSites(user, decision, ledger.scope);
  const item = itemId(decision.kind, requestId);
  await markDecided(tx, ledger.scope, [await addDecision(tx, { ...decision, item }, by, at)]);
  return { item };
}

/** A record as it counts now. One that counts nowhere cannot be corrected or withdrawn. */
async function standingRecord(
  tx: Tx,
  id: number,
  { scope }: Ledger,
  { user }: Asker,
): Promise<{ counted: LedgerRecord; meter: Meter; periods: string[] }> {
  const [stored] = await recordsById(tx, [id]);
  if (!stored) throw new Refusal('not-found', `There is no record ${id}.`);
  const meter = scope.meterOf(stored);
  requireSites(user, { meters: meter ? [meter.meter] : [] }, scope);
  if (meter) await calculateMeters(tx, [meter.meter]);
  const stands = (entry: Entry): boolean =>
    [entry.record, ...(entry.repeats ?? [])].includes(id) &&
    (entry.state === 'accepted' || entry.reason === 'displaced');
  const months = meter ? (await monthsOfMeters(tx, [meter.meter])).filter(({ entries }) => entries.some(stands)) : [];
  const entry = months[0]?.entries.find(stands);
  if (!meter || !entry)
    throw new Refusal(
      'wrong-status',
      `Record ${id} does not count now. Its trace says why; a held record is settled in review.`,
    );
  return { counted: asCounted(stored, entry), meter, periods: months.map(({ period }) => period).sort() };
}

export const withdrawRecord: Handler<'withdraw-record'> = async (tx, { record: id, reason }, asker) => {
  const ledger = await loadLedger(tx);
  const { counted, meter, periods } = await standingRecord(tx, id, ledger, asker);
  const question = `${capitalised(recordSummary(counted))} for ${meter.meter}.`;
  const effect = { type: 'set-aside' as const, records: [id], state: 'withdrawn' as const, whole: false };
  return record(
    tx,
    ledger,
    { kind: 'withdrawal', question, choice: 'withdraw', reason, periods, meters: [meter.meter], effect },
    asker,
  );
};

export const correctRecord: Handler<'correct-record'> = async (tx, { record: id, reason, ...given }, asker) => {
  if (Object.keys(given).length === 0)
    throw new Refusal('invalid', 'Give what should change: the quantity, the dates or the quality.');
  const ledger = await loadLedger(tx);
  const { counted, meter, periods } = await standingRecord(tx, id, ledger, asker);
  const to = amendmentOf(counted, meter, given);
  const fault = recordFault(to);
  if (fault) throw new Refusal('invalid', `The record cannot be corrected so: ${fault}.`);
  const decision = {
    kind: 'correction',
    question: `${capitalised(recordSummary(counted))} for ${meter.meter}.`,
    choice: 'correct',
    value: `${amount(to.quantity, to.unit)}, ${spanName(to)}, ${to.quality}`,
    reason,
    periods: unique([...periods, ...periodsOfAll([to])]).sort(),
    meters: [meter.meter],
    effect: { type: 'amend' as const, records: [id], to },
  };
  return record(tx, ledger, decision, asker);
};

export const withdrawDocument: Handler<'withdraw-document'> = async (tx, { document, reason }, asker) => {
  const ledger = await loadLedger(tx);
  const { name, outcome, setAsideBy, reading } = await requireDocument(tx, document, asker.user);
  if (setAsideBy !== null) throw new Refusal('already-decided', `${name} has already been set aside.`);
  if (reading.kind === 'mail')
    throw new Refusal('invalid', `${name} is a mail, and holds no figures itself. Withdraw its attachments.`);
  const sources = await referencesOfDocuments(tx, [document]);
  const meters = unique(sources.flatMap(({ source }) => ledger.scope.claimantsOf(source).map(({ meter }) => meter)));
  const effect = { type: 'set-aside-documents' as const, documents: [document] };
  return record(
    tx,
    ledger,
    {
      kind: 'withdrawal',
      question: `The document ${name} (${outcome}).`,
      choice: 'withdraw',
      reason,
      periods: periodsOfAll(sources),
      meters,
      effect,
    },
    asker,
  );
};
