// Replying to a held export: mapping its columns, answering its questions, and confirming.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { GRAINS, type MappedTable, type Mapping, ROLES } from '../../domain/contracts/mapping.ts';
import type { Subtotal } from '../../domain/contracts/tally.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { counted, listed } from '../../domain/shared/wording.ts';
import { action, define, type Lines, REASON } from '../define.ts';
import { table, UNKNOWN } from '../output.ts';
import { documentPath } from './documents.ts';
import { readText, showQuestions, showSteps, totalsOf } from './export-files.ts';

type Pairs = [name: string, value: string][];

interface Reply extends Pick<Mapping, 'sheet' | 'headerRow' | 'headerRows' | 'grain'> {
  answer?: Pairs;
  role?: Pairs;
  unit?: Pairs;
  activity?: Pairs;
  exclude?: Pairs;
  contract?: string;
  accept?: true;
  reason: string;
}

const pairs =
  (example: string) =>
  (given: string, before: Pairs = []): Pairs => {
    const [, name, value] = /^([^=]+)=(.*)$/.exec(given) ?? [];
    if (!name || value === undefined)
      throw new InvalidArgumentError(`Expected a name, "=" and a value, such as ${example}.`);
    return [...before, [name, value]];
  };

function whole(given: string): number {
  if (!/^[1-9]\d*$/.test(given)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(given);
}

function trialOf({ answer, contract, role, unit, activity, exclude, sheet, headerRow, headerRows, grain }: Reply) {
  const named = (given?: Pairs): Record<string, string> | undefined => given && Object.fromEntries(given);
  const valuesOf = (column: string): string[] =>
    (exclude ?? []).flatMap(([name, value]) => (name === column && value) || []);
  const mapping = {
    ...{ sheet, headerRow, headerRows, grain, roles: named(role), units: named(unit), activities: named(activity) },
    exclude: exclude && Object.fromEntries(exclude.map(([column]) => [column, valuesOf(column)])),
  };
  return {
    answers: named(answer),
    contract: contract && readText(contract),
    mapping: Object.values(mapping).some((choice) => choice !== undefined) ? mapping : undefined,
  };
}

const showTable = ({ sheet, headerRow, grain, columns }: MappedTable): Lines => [
  `The header ends on row ${headerRow}${sheet ? ` of the sheet ${sheet}` : ''}. Each row is ${GRAINS[grain].toLowerCase()}.`,
  table(
    ['Column', 'Role', 'First value', 'Note'],
    columns.map(({ heading, role, cells, reason, unit, activity, values }) => {
      const gone = values.filter(({ excluded }) => excluded).map(({ value }) => value);
      const notes = [reason, unit, activity, gone.length > 0 && `leaves out ${listed(gone, 5)}`];
      return [heading, role, cells.find(Boolean)?.slice(0, 24) ?? '', notes.filter(Boolean).join('; ')];
    }),
  ),
  '',
];

const showMonths = (months: readonly Subtotal[]): Lines =>
  table(
    ['Month', 'Activity', 'Direction', 'Quantity>', 'Unit'],
    months.map(({ of, activity, direction, quantity, unit }) => [of, activity ?? '', direction, quantity, unit]),
  );

const replying = (command: Command): Command =>
  command
    .option('--answer <question=answer>', 'answer one of its questions; may be repeated', pairs('date-order=day-first'))
    .option('--role <column=role>', `give a column its role: ${Object.keys(ROLES).join(', ')}`, pairs('Depot=meter'))
    .option('--unit <column=unit>', 'the unit of a column of quantities', pairs('Volume=L'))
    .option('--activity <column=activity>', 'the activity of a column of quantities', pairs('Volume=diesel'))
    .option(
      '--exclude <column=value>',
      "leave out a value's rows, in place of those proposed; may be repeated",
      pairs('Status=Void'),
    )
    .option('--sheet <name>', 'read only this sheet')
    .option('--header-row <number>', 'the row on which the header ends', whole)
    .option('--header-rows <count>', 'how many rows the header has', whole)
    .addOption(new Option('--grain <kind>', 'what a row is').choices(Object.keys(GRAINS)))
    .option('--contract <file>', 'a contract to use in place of the proposed one');

function addPreview(contracts: Command): void {
  replying(
    define(contracts, 'preview <document>', "show a held file's columns and monthly totals, storing nothing", [
      'contracts preview september.csv --role Depot=meter --exclude Status=Void',
      'contracts preview september.csv --contract mine.yaml',
    ]),
  ).action(
    action<Reply, [string]>(async ({ api, print, options }, given) => {
      const path = await documentPath(api, given);
      const trial = trialOf(options);
      // An empty mapping gives the proposal as it stands, with its columns.
      const isNew = !trial.contract && (await api.get(`${path}/checks`)).proposal?.basedOn === null;
      print(
        await api.post(`${path}/contract-preview`, { ...trial, mapping: trial.mapping ?? (isNew ? {} : undefined) }),
        ({ table: mapped, problems, questions, checks, months, recordCount }) => [
          mapped && showTable(mapped),
          checks && [
            showSteps(checks),
            '',
            months.length > 0 && showMonths(months),
            `${counted(recordCount, 'record')}, ${checks.firstDay ?? UNKNOWN} to ${checks.lastDay ?? UNKNOWN}: ${totalsOf(checks)}`,
          ],
          problems.filter((problem) => !questions.some(({ text }) => text === problem)),
          showQuestions(questions),
        ],
      );
    }),
  );
}

function addConfirm(contracts: Command): void {
  replying(
    define(contracts, 'confirm <document>', "save a held file's contract, and let the file count", [
      'contracts confirm september.csv --answer date-order=day-first --reason "Checked against the bill"',
    ]),
  )
    .option('--accept', 'accept what the checks of a proposal found, for this file')
    .requiredOption(...REASON)
    .action(
      action<Reply, [string]>(async ({ api, print, options }, given) => {
        const path = await documentPath(api, given);
        const { items } = await api.all('/items', 'items', { kind: 'new-layout' });
        const item = items.find(({ documents }) => documents?.some((sha256) => path.endsWith(sha256)));
        if (!item) throw new Refusal('not-found', `${given} is not held.`);
        const { mapping, ...reply } = trialOf(options);
        const preview =
          mapping || options.accept ? await api.post(`${path}/contract-preview`, { ...reply, mapping }) : undefined;
        const open =
          mapping && preview
            ? [
                ...preview.obstacles,
                ...preview.questions.map(({ id, text }) => `${id}: ${text}`),
                ...(options.accept ? [] : preview.findings),
              ]
            : [];
        if (open.length > 0)
          throw new Refusal('invalid', ['These must be answered, mended or accepted first.', ...open].join('\n'));
        await api.post('/decisions', {
          items: [item.id],
          choice: 'confirm',
          reason: options.reason,
          correction: { ...(mapping ? { contract: preview?.yaml } : reply), accept: preview?.findings },
        });
        const { name, outcome, recordCount, problems } = await api.get(path, { limit: 1 });
        print({ item: item.id, name, outcome, recordCount, problems }, () => [
          `${name}: ${outcome}, ${counted(recordCount, 'record')}.`,
          problems.map(({ message }) => message),
        ]);
      }),
    );
}

export function addReplies(contracts: Command): void {
  addPreview(contracts);
  addConfirm(contracts);
}
