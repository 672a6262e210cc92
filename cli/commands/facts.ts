import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { Refusal } from '../../domain/shared/refusal.ts';
import { FACT_TABLE_NAMES } from '../../domain/shared/terms.ts';
import { action, define, period, wholeNumber } from '../define.ts';
import { writeLocal } from '../files.ts';
import { table } from '../output.ts';

type Wanted = {
  out: string;
  format: string;
  approved?: true;
  from?: string;
  to?: string;
  period?: string;
  version?: string;
};

function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw new Refusal('invalid', `${path} cannot be used as a folder (${(error as NodeJS.ErrnoException).code}).`);
  }
}

export function addFactCommands(facts: Command): void {
  define(facts, 'export', 'write the fact tables and their dimensions to a folder', [
    'facts export --out tables --approved',
    'facts export --out tables --format parquet --period 2026-09 --version 1',
  ])
    .requiredOption('--out <folder>')
    .addOption(new Option('--format <format>').choices(['csv', 'xlsx', 'parquet']).default('csv'))
    .option('--approved', "each month's last approved version, instead of the latest view")
    .option('--from <period>', 'the first month', period)
    .option('--to <period>', 'the last month', period)
    .option('--period <period>', 'only this month', period)
    .option('--version <number>', 'with --period: that version of it', wholeNumber)
    .action(
      action<Wanted>(async ({ api, print, options: { out, format, approved, from, to, period, version } }) => {
        const [files, leftOut]: [string[], string[]] = [[], []];
        const query = { view: approved && 'approved', from, to, period, version };
        for (const name of FACT_TABLE_NAMES) {
          const bytes = await api.download(`/facts/${name}.${format}`, query).catch((error) => {
            // The finer tables outgrow their limits long before the others, which are of use without them.
            if (!['lines', 'days'].includes(name) || !(error instanceof Refusal && error.code === 'too-large'))
              throw error;
            leftOut.push(`${name} was not written. ${error.message}`);
          });
          if (!bytes) continue;
          makeFolder(out);
          files.push(join(out, `${name}.${format}`));
          writeLocal(files.at(-1) as string, bytes);
        }
        print({ files, leftOut }, () => [files.map((file) => `Wrote ${file}`), leftOut.map((note) => `! ${note}`)]);
      }),
    );

  define(facts, 'link <name>', 'make stable addresses that open only these tables', ['facts link "Power BI"']).action(
    action<object, [string]>(async ({ api, folder, print }, name) => {
      const server = (process.env.CLOSEBOOK_URL || folder.readServerFile().url || '').replace(/\/+$/, '');
      const { paths, ...link } = await api.post('/fact-links', { name });
      print({ ...link, urls: paths.map((path) => server + path) }, ({ id, urls }) => [
        `Link ${id}. These are shown only now, and anyone who has one can read the figures:`,
        urls,
        'Change .csv to .xlsx or .parquet, or view=approved to view=latest, as you need.',
      ]);
    }),
  );

  define(facts, 'links', 'list the links', ['facts links']).action(
    action(async ({ api, print }) => {
      print(await api.get('/fact-links'), ({ links }) =>
        table(
          ['Link>', 'Name', 'Made by', 'On'],
          links.map(({ id, name, madeBy, createdAt }) => [String(id), name, madeBy, createdAt.slice(0, 10)]),
        ),
      );
    }),
  );

  define(facts, 'unlink', 'end a link', ['facts unlink 2'])
    .argument('<link>', 'its number', wholeNumber)
    .action(
      action<object, [string]>(async ({ api, print }, link) => {
        print(await api.delete(`/fact-links/${link}`), () => [`Link ${link} opens nothing now.`]);
      }),
    );
}
