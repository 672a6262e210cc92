import { z } from 'zod';
import { addFactLink, listFactLinks, makerOfLink, revokeFactLink } from '../../db/fact-links.ts';
import { getUser } from '../../db/users.ts';
import { FACT_TABLES, type FactTable } from '../../domain/inventory/facts.ts';
import { may, type User } from '../../domain/shared/access.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { FORMATS, type Format } from '../../exports/fact-files.ts';
import { type FactsQuery, factRows, factsQuery, viewNameOf } from '../../exports/facts.ts';
import type { Caller } from '../commands.ts';
import { route } from '../route.ts';

const [TABLES, ENDINGS] = [Object.keys(FACT_TABLES), Object.keys(FORMATS)];
const params = z.object({
  file: z.string().describe(`One of ${TABLES.join(', ')}, ending in .${ENDINGS.join(', .')}`),
});

export const newLinkSchema = z.object({
  id: z.number(),
  key: z.string().describe('Shown only this once.'),
  paths: z.array(z.string()).describe("Each table's address on this server, as CSV."),
});
export const linksSchema = z.object({
  links: z.array(z.object({ id: z.number(), name: z.string(), madeBy: z.string(), createdAt: z.string() })),
});
export type NewLink = z.infer<typeof newLinkSchema>;
export type FactLinks = z.infer<typeof linksSchema>;

async function sendTable({ db, response }: Caller, file: string, query: FactsQuery, user: User): Promise<void> {
  const [, table = '', ending = ''] = /^(\w+)\.(\w+)$/.exec(file) ?? [];
  if (!TABLES.includes(table) || !ENDINGS.includes(ending))
    throw new Refusal(
      'not-found',
      `There is no table ${file}. The tables are ${TABLES.join(', ')}, as ${ENDINGS.join(', ')}.`,
    );
  const { type, write } = FORMATS[ending as Format];
  const bytes = await write(table as FactTable, factRows(db, table as FactTable, query, user));
  response
    .attachment(`${[table, query.period, viewNameOf(query)].filter(Boolean).join('-')}.${ending}`)
    .type(type)
    .send(bytes);
}

/** An admin looks after everyone's links. */
const ownerIn = (user: User): number | undefined => (may(user, 'administer') ? undefined : user.id);

export const factRoutes = [
  route({
    method: 'get',
    path: '/facts/{file}',
    summary: 'A fact or dimension table, with emissions already calculated',
    permission: 'read-figures',
    params,
    query: factsQuery,
    result: 'application/octet-stream',
    handle: (call) => sendTable(call, call.params.file, call.query, call.user),
  }),
  route({
    method: 'get',
    path: '/feeds/{file}',
    summary: "The same tables at a stable address, opened by a link's key instead of a token",
    permission: 'anyone',
    params,
    query: factsQuery.extend({ key: z.string().max(200).optional() }),
    result: 'application/octet-stream',
    async handle(call) {
      const user = await call.db.read(async (tx) => {
        const maker = await makerOfLink(tx, call.query.key ?? '');
        return maker === undefined ? undefined : getUser(tx, maker);
      });
      if (!user || !may(user, 'read-figures'))
        throw new Refusal('unauthenticated', 'The key of this link is not valid.');
      await sendTable(call, call.params.file, call.query, user);
    },
  }),
  route({
    method: 'get',
    path: '/fact-links',
    summary: 'Your links to the fact tables',
    permission: 'read-figures',
    result: linksSchema,
    handle: async ({ db, user }) => ({ links: await db.read((tx) => listFactLinks(tx, ownerIn(user))) }),
  }),
  route({
    method: 'post',
    path: '/fact-links',
    summary: 'Make a link that opens the fact tables, for the sites that you may see',
    permission: 'read-figures',
    body: z.strictObject({ name: z.string().trim().min(1).max(100) }),
    result: newLinkSchema,
    async handle({ db, user, body, now }) {
      const link = await db.write((tx) => addFactLink(tx, user.id, body.name, now()));
      return { ...link, paths: TABLES.map((table) => `/api/v1/feeds/${table}.csv?view=approved&key=${link.key}`) };
    },
  }),
  route({
    method: 'delete',
    path: '/fact-links/{link}',
    summary: 'End a link',
    permission: 'read-figures',
    params: z.object({ link: z.coerce.number().int().min(1).max(2_000_000_000) }),
    result: z.object({ id: z.number() }),
    async handle({ db, user, params }) {
      await db.write((tx) => revokeFactLink(tx, params.link, ownerIn(user)));
      return { id: params.link };
    },
  }),
];
