import { z } from 'zod';
import { packSigner } from '../../db/signing-keys.ts';
import { versionOf } from '../../domain/audit/pack/pack.ts';
import { inspect, inspectionSchema } from '../../exports/inspection.ts';
import { loadPack, zipPack } from '../../exports/pack.ts';
import { route } from '../route.ts';
import { auditWorkRoutes } from './audit-work.ts';

export const auditRoutes = [
  ...auditWorkRoutes,
  route({
    method: 'get',
    path: '/packs/{subject}',
    summary: 'The audit pack of an approved month, quarter or year',
    permission: 'read-evidence',
    allSites: true,
    params: z.object({
      subject: z.string().max(60).describe('2026-09, FY2026, FY2026-Q1, 2025-07..2026-06, or FY2026@nger.'),
    }),
    query: z.object({ version: z.coerce.number().int().min(1).optional().describe('Without it, the last.') }),
    result: 'application/zip',
    async handle({ db, originals, params, query, response, now }) {
      const pack = await loadPack(db, params.subject, query.version, now());
      const bytes = await zipPack(pack, originals);
      const name = (pack.year?.version.stretch ?? params.subject).replace('..', '-to-').replace('@', '-');
      response.attachment(`closebook-${name}-version-${versionOf(pack).version}.zip`).send(bytes);
    },
  }),
  route({
    method: 'get',
    path: '/pack-key',
    summary: 'The public key with which this installation signs packs',
    permission: 'read-evidence',
    allSites: true,
    result: z.object({ publicKey: z.string().describe('Ed25519, in hexadecimal.') }),
    handle: async ({ db }) => ({ publicKey: (await db.write(packSigner)).publicKey }),
  }),
  route({
    method: 'get',
    path: '/check',
    summary: 'Check every original, version and chain, and calculate the latest view again',
    permission: 'read-settings',
    allSites: true,
    result: inspectionSchema,
    handle: ({ db, originals }) => inspect(db, originals),
  }),
];
