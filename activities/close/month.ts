import { addSnapshot, addVersion, listVersions } from '../../db/closes.ts';
import type { Tx } from '../../db/database.ts';
import { findDocuments } from '../../db/documents.ts';
import { itemParts, listMismatches } from '../../db/figures.ts';
import { policyHistory } from '../../db/settings.ts';
import { packSigner } from '../../db/signing-keys.ts';
import { warningsAmong } from '../../domain/close/checks.ts';
import { gapsOf, nextVersion, type Readiness } from '../../domain/close/close.ts';
import { type Annex, evidenceOf, originalsIn, type Snapshot } from '../../domain/close/snapshot.ts';
import { SELECTION_POLICY } from '../../domain/emissions/factor.ts';
import type { Change } from '../../domain/explanation/change.ts';
import { mergeItems } from '../../domain/review/item.ts';
import type { Period } from '../../domain/shared/days.ts';
import { inForce } from '../../domain/shared/policy.ts';
import { checkMeters } from '../../queries/checks.ts';
import { controlFailures } from '../../queries/controls.ts';
import { changesBetween } from '../../queries/explanation.ts';
import { ownWorkOf } from '../../queries/own-work.ts';
import { frozenView, latestView, type View } from '../../queries/views.ts';
import { calculateAll } from '../calculation/calculate.ts';
import type { Asker } from '../handler.ts';
import { reconcileWhole } from '../reconciliation/reconcile.ts';
import type { Closing } from './closing.ts';
import { currentClose } from './periods.ts';

async function readinessOf(tx: Tx, view: View): Promise<Readiness> {
  const mismatches = (await listMismatches(tx, view.period)).map(({ message }) => message);
  return {
    digest: view.digest,
    empty: view.meters.length === 0,
    gaps: gapsOf(view),
    obstacles: [],
    items: mergeItems(await itemParts(tx, view.period)),
    mismatches,
    controls: await controlFailures(tx, view.period),
  };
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

export async function openMonth(tx: Tx, period: Period, { user, by, at, reconciled }: Asker): Promise<Closing> {
  const ledger = await calculateAll(tx);
  const view = await latestView(tx, period, ledger);
  const close = await currentClose(tx, period, view.digest, at);
  const changesFrom = async (snapshot: number | undefined): Promise<Change[]> =>
    snapshot ? changesBetween(await frozenView(tx, snapshot), view, user) : [];
  return {
    close,
    digest: view.digest,

    async readiness(step) {
      if (step === 'submit' && reconciled !== view.digest) await reconcileWhole(tx, period, ledger);
      return readinessOf(tx, view);
    },

    async submitted() {
      const evidence = await view.snapshot(view.meters);
      const warnings = warningsAmong(await checkMeters(tx, period, evidence.meters, at));
      return { snapshot: await addSnapshot(tx, evidence), warnings };
    },

    changesSince: (submission) => changesFrom(submission.snapshot),

    async seal({ gaps }) {
      const snapshot = await view.snapshot(view.meters);
      const previous = (await listVersions(tx, period)).at(-1);
      snapshot.basis.annex = await annexTo(tx, snapshot, await changesFrom(previous?.snapshot));
      const ownWork = await ownWorkOf(tx, [user], [snapshot]);
      const version = nextVersion(close, { by, at }, evidenceOf(snapshot), gaps, previous?.version, ownWork);
      await addVersion(tx, { version, snapshot: await addSnapshot(tx, snapshot) });
      return version;
    },
  };
}
