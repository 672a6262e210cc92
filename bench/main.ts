// `npm run bench [-- NAME...]`. A wrong total ends it; a missed target is only shown.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { table } from '../cli/output.ts';
import { busy } from './busy.ts';
import { growth } from './growth.ts';
import { intervals } from './intervals.ts';
import type { Finding } from './measure.ts';
import { pdfs } from './pdfs.ts';
import { rows } from './rows.ts';
import { tables } from './tables.ts';
import { workers } from './workers.ts';

const BENCHMARKS: Record<string, (scratch: string) => Promise<Finding[]>> = {
  rows,
  busy,
  growth,
  tables,
  pdfs,
  intervals,
  workers,
};

const asked = process.argv.slice(2);
if (asked.some((name) => !(name in BENCHMARKS))) {
  console.error(`The benchmarks are ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(2);
}
// Made-up data must never reach a real ledger, mailbox or Temporal that the environment names.
for (const name of Object.keys(process.env))
  if (/^(TEMPORAL_|CLOSEBOOK_(?!TEMPORAL_CLI|CACHE))/.test(name)) delete process.env[name];

const findings: Finding[] = [];
for (const [name, run] of Object.entries(BENCHMARKS)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  const scratch = mkdtempSync(join(tmpdir(), 'closebook-bench-'));
  findings.push(...(await run(scratch).finally(() => rmSync(scratch, { recursive: true, force: true }))));
}

const lines = table(
  ['Work', 'Closebook>', 'Against', 'Ratio>', 'Target'],
  findings.map(({ work, measured, against, ratio, most }) => [
    work,
    measured,
    against,
    ratio === null ? '' : `${ratio.toFixed(ratio < 0.1 ? 3 : 2)}×`,
    ratio === null || most === null ? '' : `${most}×, ${ratio <= most ? 'met' : 'missed'}`,
  ]),
);
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}\n`);
console.log(lines.join('\n'));
