import type { CertificateClaim } from '../domain/emissions/certificates.ts';
import { aboutPresentMeter } from '../domain/meters/present-names.ts';
import type { Tx } from './database.ts';
import type { Undoing } from './decisions.ts';
import { currentNames } from './settings.ts';
import { insertOne } from './sql.ts';
import { restamp } from './stamps.ts';

export type ClaimHistory = CertificateClaim & { withdrawn: Undoing | null };

export async function addClaim(tx: Tx, claim: Omit<CertificateClaim, 'id'>): Promise<number> {
  await restamp(tx, 'pricing');
  return insertOne(tx, 'certificate_claims', { body: JSON.stringify(claim) });
}

export async function withdrawClaim(tx: Tx, id: number, undoing: Undoing): Promise<void> {
  await restamp(tx, 'pricing');
  await insertOne(tx, 'certificate_claims', { withdraws: id, body: JSON.stringify(undoing) });
}

/** Every claim ever made, oldest first. */
export async function claimHistory(tx: Tx): Promise<ClaimHistory[]> {
  const rows = await tx('certificate_claims as c')
    .leftJoin('certificate_claims as w', 'w.withdraws', 'c.id')
    .whereNull('c.withdraws')
    .orderBy('c.id')
    .select('c.id', 'c.body', { withdrawn: 'w.body' });
  const names = await currentNames(tx);
  return rows.map(({ id, body, withdrawn }) => ({
    ...aboutPresentMeter<CertificateClaim>(JSON.parse(body), names),
    id,
    withdrawn: JSON.parse(withdrawn ?? 'null'),
  }));
}

export const standingClaims = async (tx: Tx): Promise<CertificateClaim[]> =>
  (await claimHistory(tx)).filter(({ withdrawn }) => !withdrawn).map(({ withdrawn: _, ...claim }) => claim);
