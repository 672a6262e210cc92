// The built parsers in a process of their own, so that a crash, a hang or a flood of memory is seen from outside.
import { readRecordSchema } from '../../dist/domain/records/record.js';
import { Refusal } from '../../dist/domain/shared/refusal.js';
import { readAlone } from '../../dist/readers/alone.js';
import { Content, Unreadable } from '../../dist/readers/reader.js';
import { FACTORS, readFactors } from '../../dist/readers/tables/own/factors.js';
import { openTable } from '../../dist/readers/tables/own/own-tables.js';
import { readScope, SCOPE } from '../../dist/readers/tables/own/scope.js';
import { unzip } from '../../dist/readers/zip.js';

const RECORDS_CHECKED = 1000;
const isDay = (day) => Date.parse(day) > -Infinity && new Date(day).toISOString().slice(0, 10) === day;

function isSound({ meter, activity, ...record }) {
  const { start, end, quantity } = record;
  const whole = { ...record, meter: meter ?? undefined, activity: activity ?? undefined };
  const isFigure = /^-?\d+(\.\d+)?$/.test(quantity ?? '0');
  return readRecordSchema.safeParse(whole).success && isDay(start) && isDay(end) && start <= end && isFigure;
}

const listing = (rows) => ({ outcome: 'parsed', count: rows.length, messages: [] });

const PARSERS = {
  async document({ bytes, contract, template }) {
    const { outcome, records, problems } = await readAlone('file', bytes, { contract, template, workings: true });
    const unsound = records.slice(0, RECORDS_CHECKED).find((record) => outcome === 'parsed' && !isSound(record));
    return { outcome, count: records.length, messages: problems.slice(0, 50).map(({ message }) => message), unsound };
  },
  scope: async ({ bytes }) => listing(readScope(await openTable(new Content(bytes), SCOPE))),
  factors: async ({ bytes }) => listing(readFactors(await openTable(new Content(bytes), FACTORS))),
  zip: async ({ bytes }) => listing(await unzip(bytes)),
  async pack({ bytes }) {
    const { faults } = await (await import('../../dist/runtime/verify.js')).verifyPack(bytes);
    return { outcome: faults.length > 0 ? 'failed' : 'parsed', messages: faults.map(({ message }) => message) };
  },
};

process.on('message', async (job) => {
  const before = process.cpuUsage();
  const result = await PARSERS[job.parser](job).catch((error) =>
    error instanceof Refusal || error instanceof Unreadable
      ? { outcome: 'failed', messages: [error.message] }
      : { outcome: 'threw', messages: [error.stack] },
  );
  const { user, system } = process.cpuUsage(before);
  process.send({ ...result, cpuSeconds: (user + system) / 1e6, peakMegabytes: process.resourceUsage().maxRSS / 1000 });
});
process.on('disconnect', () => process.exit());
