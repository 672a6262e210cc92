import { z } from 'zod';
import { claimHistory } from '../../db/certificates.ts';
import { COMMANDS } from '../../domain/commands.ts';
import { claimInputSchema, claimSchema } from '../../domain/emissions/certificates.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { claimsSchema, listClaims } from '../../queries/certificates.ts';
import { pageQuery } from '../../queries/paging.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';
import { receiveSettings } from '../uploads.ts';

const params = z.object({ claim: z.coerce.number().int() });

export const certificateRoutes = [
  route({
    method: 'get',
    path: '/certificates',
    summary: 'The register of certificates',
    permission: 'read-figures',
    query: z.object(pageQuery),
    result: claimsSchema,
    handle: ({ db, query, user }) => db.read((tx) => listClaims(tx, query, user)),
  }),
  route({
    method: 'post',
    path: '/certificates',
    summary: "Claim a range of certificates against a meter's months",
    command: 'claim-certificates',
    body: claimInputSchema.strict(),
    result: claimSchema,
    async handle(call) {
      const { document } = call.body;
      if (document && !(await call.originals.isWhole(document)))
        throw new Refusal('not-found', 'That document has not been uploaded as evidence.');
      return ask(call, { type: 'claim-certificates', input: call.body });
    },
  }),
  route({
    method: 'post',
    path: '/certificates/evidence',
    summary: "Keep a registry's statement, for a claim to name",
    permission: 'own',
    allSites: true,
    upload: true,
    result: z.object({ document: z.string() }),
    handle: async ({ request, originals }) => ({
      document: (await receiveSettings(request, originals, async () => null))[1],
    }),
  }),
  route({
    method: 'get',
    path: '/certificates/{claim}/evidence',
    summary: "A claim's statement, as a download",
    permission: 'read-evidence',
    allSites: true,
    params,
    result: 'application/octet-stream',
    async handle({ db, originals, params, response }) {
      const document = (await db.read(claimHistory)).find(({ id }) => id === params.claim)?.document;
      if (!document) throw new Refusal('not-found', `No statement is kept for claim ${params.claim}.`);
      const bytes = await originals.read(document);
      const ending = bytes.toString('latin1', 0, 5) === '%PDF-' ? '.pdf' : '';
      response.attachment(`claim-${params.claim}${ending}`).type('application/octet-stream').send(bytes);
    },
  }),
  route({
    method: 'post',
    path: '/certificates/{claim}/withdraw',
    summary: 'Withdraw a claim',
    command: 'withdraw-claim',
    params,
    body: COMMANDS['withdraw-claim'].input.omit({ claim: true }).strict(),
    result: z.object({ id: z.number() }),
    handle: (call) => ask(call, { type: 'withdraw-claim', input: { ...call.body, ...call.params } }),
  }),
];
