import { newPrivateKey, type Signer, signerWith } from '../domain/audit/pack/signature.ts';
import type { Tx } from './database.ts';
import { insertOne } from './sql.ts';

/** The installation's key, made at first use. It is in the database, so every process has it and so does a backup. */
export async function packSigner(tx: Tx): Promise<Signer> {
  const stored = await tx('signing_keys').orderBy('id').first('private_key');
  if (stored) return signerWith(stored.private_key);
  await insertOne(tx, 'signing_keys', { private_key: newPrivateKey() });
  return packSigner(tx);
}
