// A pack is signed with the installation's Ed25519 key. The signature is over the manifest, which names every file.
import { createPrivateKey, createPublicKey, generateKeyPairSync, sign, verify } from 'node:crypto';
import { z } from 'zod';

/** In hexadecimal: the key's 32 bytes, and the signature's 64. */
export const signatureSchema = z.object({
  algorithm: z.literal('Ed25519'),
  publicKey: z.string().regex(/^[0-9a-f]{64}$/),
  signature: z.string().regex(/^[0-9a-f]{128}$/),
});
export type Signature = z.infer<typeof signatureSchema>;

/** Holds the private key where nothing that prints or stores an object can reach it. */
export interface Signer {
  publicKey: string;
  sign(bytes: Buffer): Signature;
}

export const newPrivateKey = (): string =>
  String(generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }));

export function signerWith(privateKey: string): Signer {
  const key = createPrivateKey(privateKey);
  const publicKey = createPublicKey(key).export({ type: 'spki', format: 'der' }).subarray(-32).toString('hex');
  return {
    publicKey,
    sign: (bytes) => ({ algorithm: 'Ed25519', publicKey, signature: sign(null, bytes, key).toString('hex') }),
  };
}

export function isSigned(bytes: Buffer, { publicKey, signature }: Signature): boolean {
  const x = Buffer.from(publicKey, 'hex').toString('base64url');
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
  return verify(null, bytes, key, Buffer.from(signature, 'hex'));
}
