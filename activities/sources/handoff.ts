import { cancellationSignal } from '@temporalio/activity';
import type { Destination } from '../../connectors/destination.ts';
import { ConnectorFailure } from '../../connectors/failure.ts';
import { openDestination } from '../../connectors/index.ts';
import type { Tx } from '../../db/database.ts';
import { addHandoffStep, type Handoff, handoffsWhere } from '../../db/handoffs.ts';
import { markApplied } from '../../db/requests.ts';
import { compareHoldings, endOf, type HandoffOutcome, nextStep, roundsIn } from '../../domain/handoff/handoff.ts';
import { nameKey } from '../../domain/shared/names.ts';
import { handoffReportOf, loadParcel } from '../../queries/handoffs.ts';
import type { Context } from '../context.ts';

const MOST_DIFFERENCES = 100;

/** `wait` is for an earlier handoff of the same period to the same destination. */
export type HandoffProgress = 'done' | 'wait' | { pauseSeconds: number };

async function findUnfinished(tx: Tx, requestId: string): Promise<Handoff | undefined> {
  const [handoff] = await handoffsWhere(tx, { request_id: requestId });
  return handoff && !endOf(handoff.steps) ? handoff : undefined;
}

const isItsTurn = async (tx: Tx, { id, period, destination }: Handoff): Promise<boolean> =>
  (await handoffsWhere(tx, { period })).every(
    (other) => other.id >= id || nameKey(other.destination) !== nameKey(destination) || endOf(other.steps),
  );

async function finish({ db, now }: Context, requestId: string, found: Partial<HandoffOutcome>): Promise<'done'> {
  await db.write(async (tx) => {
    const handoff = await findUnfinished(tx, requestId);
    if (!handoff) return;
    const sendings = handoff.steps.filter(({ type }) => type === 'sending').length;
    const unknown = { failure: null, rows: null, totals: [], differences: [], differenceCount: 0, notSent: [] };
    const outcome: HandoffOutcome = { status: 'failed', sendings, ...unknown, ...found };
    const step = { type: 'finished', outcome, at: now() } as const;
    await addHandoffStep(tx, handoff, step);
    await markApplied(tx, requestId, handoffReportOf({ ...handoff, steps: [step] }));
  });
  return 'done';
}

async function takeRound(context: Context, handoff: Handoff, destination: Destination): Promise<HandoffProgress> {
  const { db, now } = context;
  const held = await destination.read();
  const compared = compareHoldings(destination.expected, held.rows);
  const differences = [...compared.differences, ...held.differences];
  const step = nextStep({ ...compared, differences }, roundsIn(handoff.steps), handoff.checkOnly);
  if (step === 'confirmed' || step === 'mismatch') {
    const last = handoff.steps.at(-1);
    return finish(context, handoff.requestId, {
      status: step,
      failure: (step === 'mismatch' && last?.type === 'sent' && last.lost) || null,
      rows: destination.expected.length,
      totals: compared.totals,
      differences: differences.slice(0, MOST_DIFFERENCES),
      differenceCount: differences.length,
      notSent: destination.notSent,
    });
  }
  await db.write((tx) => addHandoffStep(tx, handoff, { type: step === 'send' ? 'sending' : 'waiting', at: now() }));
  if (step === 'send') {
    const lost = await destination.write(compared.repairs);
    await db.write((tx) => addHandoffStep(tx, handoff, { type: 'sent', lost, at: now() }));
  }
  return { pauseSeconds: handoff.settings.settleSeconds };
}

/** One round. It always reads before it writes, which is what makes it safe to run again. */
export async function advanceHandoff(context: Context, requestId: string): Promise<HandoffProgress> {
  const { db, now } = context;
  const signal = cancellationSignal();
  const handoff = await db.read((tx) => findUnfinished(tx, requestId));
  if (!handoff) return 'done';
  if (!(await db.read((tx) => isItsTurn(tx, handoff)))) return 'wait';

  // An attempt that died while sending may have left a write on its way.
  const last = handoff.steps.at(-1);
  const { settleSeconds } = handoff.settings;
  if (last?.type === 'sending') {
    await db.write((tx) => addHandoffStep(tx, handoff, { type: 'sent', at: now() }));
    return { pauseSeconds: settleSeconds };
  }
  const rest = last ? settleSeconds - (Date.parse(now()) - Date.parse(last.at)) / 1000 : 0;
  if (rest > 0) return { pauseSeconds: rest };

  const parcel = await db.read((tx) => loadParcel(tx, handoff.period, handoff.version));
  try {
    return await takeRound(context, handoff, openDestination(handoff.settings, parcel, { env: process.env, signal }));
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof ConnectorFailure)) throw error;
    context.log.warn({ destination: handoff.destination, failure: error.message }, 'A handoff failed');
    return finish(context, requestId, { failure: error.message });
  }
}

/** For a handoff whose every attempt was broken off, or that failed by a fault of our own. */
export const abandonHandoff = (
  context: Context,
  requestId: string,
  failure = "The handoff was broken off each time; the worker's log has the cause",
): Promise<HandoffProgress> => finish(context, requestId, { failure });
