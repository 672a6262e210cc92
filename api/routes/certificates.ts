import { z } from 'zod';
import { claimHistory } from '../../db/certificates.ts';
import { claimInputSchema, claimSchema } from '../../domain/certificates.ts';
import { commandSchemas } from '../../domain/commands/index.ts';
import { Refusal } from '../../domain/refusal.ts';
import { claimsSchema, listClaims } from '../../reports/certificates.ts';
import { pageQuery } from '../../reports/paging.ts';
import { ORGANISATION } from '../../workflows/names.ts';
import { ask } from '../commands.ts';
import { type Route, route } from '../route.ts';
import { receiveSettings } from '../uploads.ts';
import { OWNERS } from './settings.ts';

const params = z.object({ claim: z.coerce.number().int() });

export const certificateRoutes: Route[] = [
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
    ...OWNERS,
    path: '/certificates',
    summary: "Claim a range of certificates against a meter's months",
    body: claimInputSchema.strict(),
    result: claimSchema,
    async handle(call) {
      const { document } = call.body;
      if (document && !(await call.originals.isWhole(document)))
        throw new Refusal('not-found', 'That document has not been uploaded as evidence.');
      return ask(call, ORGANISATION, { type: 'claim-certificates', input: call.body });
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
    ...OWNERS,
    path: '/certificates/{claim}/withdraw',
    summary: 'Withdraw a claim',
    params,
    body: commandSchemas['withdraw-claim'].omit({ claim: true }).strict(),
    result: z.object({ id: z.number() }),
    handle: (call) => ask(call, ORGANISATION, { type: 'withdraw-claim', input: { ...call.body, ...call.params } }),
  }),
];
