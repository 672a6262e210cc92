import { addCloseEvent, addSnapshot, addVersion, closeEvents, listVersions } from '../../db/closes.ts';
import type { Tx } from '../../db/database.ts';
import { findDocuments } from '../../db/documents.ts';
import { itemParts, listMismatches } from '../../db/figures.ts';
import type { Ledger } from '../../db/ledger.ts';
import { policyHistory } from '../../db/settings.ts';
import { packSigner } from '../../db/signing-keys.ts';
import { listUsers } from '../../db/users.ts';
import { warningsAmong } from '../../domain/close/checks.ts';
import {
  type Close,
  type CloseStep,
  checkApproval,
  checkSubmission,
  decideKeep,
  decideReturn,
  decideRevision,
  gapsOf,
  nextVersion,
  type Readiness,
} from '../../domain/close/close.ts';
import { type Annex, evidenceOf, originalsIn, type Snapshot } from '../../domain/close/snapshot.ts';
import { SELECTION_POLICY } from '../../domain/emissions/factor.ts';
import { mergeItems } from '../../domain/review/item.ts';
import type { Period } from '../../domain/shared/days.ts';
import { inForce } from '../../domain/shared/policy.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { checkMeters } from '../../queries/checks.ts';
import { controlFailures } from '../../queries/controls.ts';
import { changesBetween } from '../../queries/explanation.ts';
import { ownWorkOf } from '../../queries/own-work.ts';
import { frozenView, latestView, type View } from '../../queries/views.ts';
import { awaitsSecondOwner } from '../audit/keeping.ts';
import { calculateAll } from '../calculation/calculate.ts';
import type { Asker, Handler } from '../handler.ts';
import { reconcileWhole } from '../reconciliation/reconcile.ts';
import { currentClose } from './periods.ts';

async function open(tx: Tx, period: Period, { at }: Asker): Promise<{ ledger: Ledger; view: View; close: Close }> {
  const ledger = await calculateAll(tx);
  const view = await latestView(tx, period, ledger);
  return { ledger, view, close: await currentClose(tx, period, view.digest, at) };
}

async function readinessOf(tx: Tx, view: View): Promise<Readiness> {
  const mismatches = (await listMismatches(tx, view.period)).map(({ message }) => message);
  return {
    ...view,
    items: mergeItems(await itemParts(tx, view.period)),
    mismatches,
    controls: await controlFailures(tx, view.period),
  };
}

export const submit: Handler<'submit'> = async (tx, input, asker) => {
  const { period, reason } = input;
  const { ledger, view, close } = await open(tx, period, asker);
  if (asker.reconciled !== view.digest) await reconcileWhole(tx, period, ledger);
  const gaps = checkSubmission(close, await readinessOf(tx, view), input);
  const evidence = await view.snapshot(view.meters);
  const warnings = warningsAmong(await checkMeters(tx, period, evidence.meters, asker.at));
  const snapshot = await addSnapshot(tx, evidence);
  await addCloseEvent(tx, period, {
    type: 'submitted',
    digest: view.digest,
    snapshot,
    gaps,
    warnings,
    reason,
    by: asker.by,
    at: asker.at,
  });
  return { period, digest: view.digest, status: 'in-review', gaps, warnings };
};

/** Adds to a refusal how the figures differ from the submission that the approver saw. */
async function withDifference(tx: Tx, refusal: Refusal, view: View, seen: string, { user }: Asker): Promise<Refusal> {
  const submission = (await closeEvents(tx, view.period)).findLast(
    (event) => event.type === 'submitted' && event.digest === seen,
  );
  if (submission?.type !== 'submitted')
    return new Refusal(refusal.code, `${refusal.message} No submission has that digest.`);
  const changes = (await changesBetween(await frozenView(tx, submission.snapshot), view, user)).slice(0, 100);
  const told = changes.slice(0, 3).map(({ sentence }) => sentence);
  return new Refusal(refusal.code, [refusal.message, ...told].join(' '), { changes });
}

async function annexTo(tx: Tx, snapshot: Snapshot, changes: Annex['changes']): Promise<Annex> {
  const hashes = originalsIn(snapshot);
  const documents = await findDocuments(tx, hashes);
  return {
    selectionPolicy: SELECTION_POLICY,
    originals: hashes.map((sha256) => ({ sha256, name: documents.get(sha256)?.name ?? 'Evidence for certificates' })),
    agreements: inForce(await policyHistory(tx)),
    changes,
    packKey: (await packSigner(tx)).publicKey,
  };
}

export const approve: Handler<'approve'> = async (tx, { period, digest }, asker) => {
  const { user, by, at } = asker;
  const { view, close } = await open(tx, period, asker);
  const latest = await readinessOf(tx, view);
  try {
    checkApproval(close, latest, digest, user, await listUsers(tx));
  } catch (error) {
    throw error instanceof Refusal && error.code === 'figures-changed'
      ? await withDifference(tx, error, view, digest, asker)
      : error;
  }
  const snapshot = await view.snapshot(view.meters);
  const previous = (await listVersions(tx, period)).at(-1);
  const changes = previous ? await changesBetween(await frozenView(tx, previous.snapshot), view, user) : [];
  snapshot.basis.annex = await annexTo(tx, snapshot, changes);
  const ownWork = await ownWorkOf(tx, [user], [snapshot]);
  const version = nextVersion(close, { by, at }, evidenceOf(snapshot), gapsOf(latest), previous?.version, ownWork);
  await addVersion(tx, { version, snapshot: await addSnapshot(tx, snapshot) });
  await addCloseEvent(tx, period, { type: 'approved', digest, version: version.version, by, at });
  return { period, version: version.version, seal: version.seal, selfApproved: version.selfApproved };
};

async function step(
  tx: Tx,
  period: Period,
  asker: Asker,
  decide: (close: Close, digest: string) => CloseStep,
): Promise<unknown> {
  const { view, close } = await open(tx, period, asker);
  const event = decide(close, view.digest);
  if (event.type === 'kept' && (await awaitsSecondOwner(tx, period, view.digest, event.reason, asker)))
    return { period, status: close.status, awaitsSecondOwner: true };
  await addCloseEvent(tx, period, { ...event, by: asker.by, at: asker.at });
  return { period, status: (await currentClose(tx, period, view.digest, asker.at)).status };
}

export const returnPeriod: Handler<'return'> = (tx, { period, reason }, asker) =>
  step(tx, period, asker, (close, digest) => decideReturn(close, digest, reason));

export const revise: Handler<'revise'> = (tx, { period, reason }, asker) =>
  step(tx, period, asker, (close, digest) => decideRevision(close, digest, reason));

export const keep: Handler<'keep'> = (tx, input, asker) =>
  step(tx, input.period, asker, (close, digest) => decideKeep(close, digest, input));
