import type { Tx } from '../../db/database.ts';
import { addKeepProposal, keepProposalsOf } from '../../db/keep-proposals.ts';
import { raiseNotices } from '../../db/notices.ts';
import { listUsers } from '../../db/users.ts';
import { materialitySentence, secondOwners } from '../../domain/audit/known-since.ts';
import { to } from '../../domain/notices/notices.ts';
import { auditedOf } from '../../queries/audit.ts';
import { knownSinceOf } from '../../queries/known-since.ts';
import type { Asker } from '../handler.ts';

/** Whether this keep is only a proposal, which it then stores and tells of. `digest` is that of the latest view. */
export async function awaitsSecondOwner(
  tx: Tx,
  written: string,
  digest: string,
  reason: string,
  { user, by, at }: Asker,
): Promise<boolean> {
  const others = secondOwners(user, await listUsers(tx));
  const { subject, name, version, months } = await auditedOf(tx, written);
  if (others.length === 0 || !version) return false;
  const proposals = await keepProposalsOf(tx, subject, version);
  if (proposals.some((each) => each.digest === digest && each.by.id !== user.id)) return false;
  const known = await knownSinceOf(tx, months, at);
  if (!known.beyond) return false;

  await addKeepProposal(tx, subject, { version, digest, reason, by, at });
  const text = `${by.name} proposes to keep version ${version} of ${name}: “${reason}” ${materialitySentence(known)} Keep it too, or revise it.`;
  const period = months.length === 1 ? (months[0]?.period ?? null) : null;
  await raiseNotices(tx, to(others, { key: `keep/${subject}/${version}/${digest}`, kind: 'moved', period, text }), at);
  return true;
}
