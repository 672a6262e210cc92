import { z } from 'zod';
import { contractHistory, documentsUnder } from '../../db/contracts.ts';
import type { Tx } from '../../db/database.ts';
import { findDocuments } from '../../db/documents.ts';
import { COMMANDS } from '../../domain/commands.ts';
import type { ContractVersion } from '../../domain/contracts/contract.ts';
import { stepRunSchema } from '../../domain/contracts/export-file.ts';
import { personSchema } from '../../domain/shared/access.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { contractFilesOf, contractFilesSchema } from '../../queries/export-files.ts';
import { withReadyMade } from '../../readers/tables/contracts/ready-made.ts';
import { contractFrom, yamlOf } from '../../readers/tables/contracts/yaml.ts';
import { blankTable, OWN_TABLES } from '../../readers/tables/own/templates.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';
import { exportFileRoutes } from './export-files.ts';

const rowSchema = z.object({
  id: z.string(),
  title: z.string(),
  version: z.number().describe('0 for a ready-made contract as it comes.'),
  grain: z.string(),
  retired: z.boolean(),
  fileCount: z.number(),
  heldCount: z.number(),
});
const listSchema = z.object({ contracts: z.array(rowSchema) });
export type Contracts = z.infer<typeof listSchema>;

const detailSchema = rowSchema.extend({
  ...contractFilesSchema.shape,
  yaml: z.string(),
  controlColumn: z.string().nullable().describe('The column that the control total is of, or null for the quantity.'),
  versions: z.array(z.object({ version: z.number(), by: personSchema, at: z.string(), yaml: z.string() })),
  steps: z.array(stepRunSchema).describe('As they ran on the latest file.'),
});
export type ContractDetail = z.infer<typeof detailSchema>;

async function rowOf(
  tx: Tx,
  { contract, version, retired = false }: ContractVersion & { retired?: boolean },
): Promise<z.infer<typeof rowSchema>> {
  const { id, title, grain } = contract;
  const files = await documentsUnder(tx, id);
  return {
    id,
    title,
    version,
    grain,
    retired,
    fileCount: files.length,
    heldCount: files.filter(({ outcome }) => outcome === 'needs-review').length,
  };
}

async function detailOf(tx: Tx, id: string): Promise<ContractDetail> {
  const history = await contractHistory(tx);
  const stored = withReadyMade(history.latest).find(({ contract }) => contract.id === id);
  if (!stored) throw new Refusal('not-found', `There is no contract ${id}.`);
  const { files, controls } = await contractFilesOf(tx, id);
  const latest = files.find(({ checks }) => checks)?.sha256 ?? '';
  return {
    ...(await rowOf(tx, stored)),
    files,
    controls,
    yaml: yamlOf(stored.contract),
    controlColumn: stored.contract.controlTotal?.column ?? null,
    versions: history.standing
      .flatMap(({ contract, version, by, at }) =>
        contract?.id === id ? { version, by, at, yaml: yamlOf(contract) } : [],
      )
      .reverse(),
    steps: (await findDocuments(tx, [latest])).get(latest)?.reading.exportFacts?.steps ?? [],
  };
}

const contractParams = z.object({ contract: COMMANDS['retire-contract'].input.shape.id });
// A contract can name meters and sites in its lookups.
const READ = { method: 'get', permission: 'read-evidence', allSites: true } as const;

export const contractRoutes = [
  route({
    ...READ,
    path: '/contracts',
    summary: 'The contracts for recurring exports, the ready-made ones included',
    result: listSchema,
    handle: ({ db }) =>
      db.read(async (tx) => {
        const contracts = [];
        for (const stored of withReadyMade((await contractHistory(tx)).latest)) contracts.push(await rowOf(tx, stored));
        return { contracts };
      }),
  }),
  route({
    ...READ,
    path: '/contracts/{contract}',
    summary: 'A contract with its versions, steps, files and control totals',
    params: contractParams,
    result: detailSchema,
    handle: ({ db, params }) => db.read((tx) => detailOf(tx, params.contract)),
  }),
  route({
    method: 'post',
    path: '/contracts',
    summary: 'Add a contract or its next version, and read the held tables again',
    command: 'add-contract',
    body: z.strictObject({ yaml: z.string().max(500_000), reread: COMMANDS['add-contract'].input.shape.reread }),
    result: z.object({ id: z.string(), version: z.number(), reread: z.number() }),
    handle: (call) =>
      ask(call, {
        type: 'add-contract',
        input: { contract: contractFrom(call.body.yaml), reread: call.body.reread },
      }),
  }),
  route({
    method: 'post',
    path: '/contracts/{contract}/retire',
    summary: 'Stop matching new files to a contract. Those that it has read keep counting',
    command: 'retire-contract',
    params: contractParams,
    result: z.object({ id: z.string() }),
    handle: (call) => ask(call, { type: 'retire-contract', input: { id: call.params.contract } }),
  }),
  route({
    method: 'post',
    path: '/contracts/{contract}/control-totals',
    summary: "Give a period's control total for a contract. One that disagrees stops the close",
    command: 'set-control-total',
    params: contractParams,
    body: COMMANDS['set-control-total'].input.omit({ contract: true }).strict(),
    result: z.object({ contract: z.string(), period: z.string() }),
    handle: (call) => ask(call, { type: 'set-control-total', input: { ...call.body, ...call.params } }),
  }),
  route({
    method: 'get',
    path: '/blank-tables/{table}',
    summary: "One of Closebook's own tables, empty, to fill in",
    permission: 'read-figures',
    params: z.object({ table: z.enum(['records', 'scope', 'entities', 'factors']) }),
    query: z.object({ format: z.enum(['csv', 'xlsx']).default('xlsx') }),
    result: 'application/octet-stream',
    async handle({ params: { table }, query: { format }, response }) {
      response.attachment(`${table}.${format}`).send(await blankTable(OWN_TABLES[table], format));
    },
  }),
  ...exportFileRoutes,
];
