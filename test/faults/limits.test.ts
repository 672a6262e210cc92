// Each limit with an input that just keeps to it and one that just passes it. Those marked `large` need RUNS set.
import { crc32, deflateRawSync } from 'node:zlib';
import { utils, write } from '@e965/xlsx';
import { unzipSync, zipSync } from 'fflate';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { typeset } from '../../cli/demo/typeset.ts';
import { addDays } from '../../domain/shared/days.ts';
import { LIMITS } from '../../domain/shared/limits.ts';
import { sharedInstallation } from '../support/installation.ts';
import { count, lines, workbook } from '../unit/tables/read.ts';
import { CappedParsers } from './capped.ts';
import { CONTRACT, EXPORT } from './samples.ts';

const LONG = Boolean(process.env.RUNS);
const HEADER = 'meter,start,end,quantity,unit';
const ROW = 'A,2026-09-01,2026-09-30,5,kWh';
const TABLE = Buffer.from(lines(HEADER, ROW));

const document = (content, more = {}) => ({ bytes: Buffer.from(content), ...more });
const zipOf = (files) => document(zipSync(files, { level: 0 }), { parser: 'zip' });
const nested = (depth) => zipSync({ inner: depth > 1 ? nested(depth - 1) : TABLE });

/** Members of zeros with these sizes. Each is stored deflated, and its headers are then told so. */
function zipOfZeros(...sizes) {
  const deflated = new Map();
  for (const size of new Set(sizes)) {
    const zeros = Buffer.alloc(size);
    deflated.set(size, { data: deflateRawSync(zeros, { level: 1 }), crc: crc32(zeros) });
  }
  const job = zipOf({ ...sizes.map((size) => deflated.get(size).data) });
  let at = job.bytes.readUInt32LE(job.bytes.length - 6);
  for (const size of sizes) {
    job.bytes.writeUInt16LE(8, at + 10);
    job.bytes.writeUInt32LE(deflated.get(size).crc, at + 16);
    job.bytes.writeUInt32LE(size, at + 24);
    at += 47;
  }
  return job;
}

/** Two sheets of records, which with their headers come to this many rows. */
async function workbookOf(rows) {
  const files = unzipSync(await workbook({ A: [HEADER.split(',')], B: [HEADER.split(',')] }));
  const cells = ROW.split(',').map((cell) => `<c t="str"><v>${cell}</v></c>`);
  const row = Buffer.from(`<row>${cells.join('')}</row>`);
  for (const [sheet, length] of [
    ['sheet1', Math.floor(rows / 2)],
    ['sheet2', Math.ceil(rows / 2)],
  ]) {
    const [head, tail] = Buffer.from(files[`xl/worksheets/${sheet}.xml`])
      .toString()
      .split(/(?=<\/sheetData>)/);
    const body = Buffer.alloc(row.length * (length - 1), row);
    files[`xl/worksheets/${sheet}.xml`] = Buffer.concat([Buffer.from(head), body, Buffer.from(tail)]);
  }
  return document(zipSync(files, { level: 1 }));
}

const WIDEST = 16_384;

/** Records that each have a remark in a sheet's last column. */
const wideWorkbook = async (rows) =>
  document(
    await workbook({ A: [HEADER.split(','), ...count(rows, () => ROW.split(','))] }, (book) => {
      for (let row = 2; row <= rows + 1; row += 1) book.getWorksheet('A').getCell(row, WIDEST).value = 'x';
    }),
  );

const PAGE = 'Terms and conditions of supply. Please keep this page with your other papers for later.';
const withQuery = (query) =>
  document(EXPORT, { contract: CONTRACT.replace('Usage * 2', `Usage * 2 + 0 * (select sign(${query})::int)`) });

/** `make(over)` builds the input, `over` the limit by 0 or 1. `megabytes` caps the reading process, input included. */
const READERS = {
  zipDepth: { says: 'nested deeper', make: (over) => document(nested(LIMITS.zipDepth + over)) },
  recordDays: {
    says: `limit of ${LIMITS.recordDays} days`,
    make: (over) =>
      document(lines(HEADER, `A,2020-01-01,${addDays('2020-01-01', LIMITS.recordDays - 1 + over)},5,kWh`)),
  },
  rowBytes: {
    says: 'limit of 1 MB',
    // Separators are not counted alike by every reader, hence the margin.
    make: (over) => document(lines(`${HEADER},note`, `${ROW},`.padEnd(LIMITS.rowBytes + over * 100, 'x'))),
  },
  files: {
    says: 'limit of 20,?000 files',
    make: (over) => zipOf({ folder: { ...count(LIMITS.files + over, () => TABLE) } }),
  },
  pages: {
    says: `limit of ${LIMITS.pages}`,
    make: async (over) => document(await typeset(count(LIMITS.pages + over, () => PAGE).join('\n=\n'))),
  },
  rows: {
    says: 'limit of 2,000,000 rows',
    large: 'within',
    megabytes: 3000,
    make: (over) => document(`${HEADER}\n${`${ROW}\n`.repeat(LIMITS.rows - 1 + 2 * over)}`),
  },
  fileBytes: {
    says: 'limit of 250 MB',
    large: 'both',
    megabytes: 700,
    make: (over) => zipOfZeros(LIMITS.fileBytes + over),
  },
  unzippedBytes: {
    says: 'limit of 1,000 MB',
    large: 'within',
    megabytes: 1500,
    make: (over) => zipOfZeros(...count(10, (index) => LIMITS.unzippedBytes / 10 + (index === 0 ? over : 0))),
  },
  workbookRows: {
    says: 'limit of 2,000,000 rows',
    large: 'both',
    megabytes: 2000,
    stoppedOnTheWay: true,
    make: (over) => workbookOf(LIMITS.rows + over * 3),
  },
  cells: {
    says: 'limit of 100,000,000 cells',
    large: 'both',
    megabytes: 1000,
    stoppedOnTheWay: true,
    make: (over) => wideWorkbook(Math.floor(LIMITS.cells / WIDEST) + over),
  },
  xlsBytes: {
    says: 'limit of 50 MB',
    make(over) {
      const book = utils.book_new(utils.aoa_to_sheet([HEADER.split(','), ROW.split(',')]));
      return document(Buffer.concat([write(book, { type: 'buffer', bookType: 'xls' })], LIMITS.xlsBytes + over));
    },
  },
  contractMemoryBytes: {
    says: 'limit of 1,000 MB of memory',
    large: 'both',
    megabytes: 1700,
    stoppedOnTheWay: true,
    make: (over) => withQuery(`(select count(distinct range) from range(${over ? 2e8 : 1e7}))`),
  },
  contractSeconds: {
    says: 'limit of 60 seconds',
    large: 'both',
    stoppedOnTheWay: true,
    make: (over) => withQuery(`(select sum(hash(range) % 2) from range(${over ? 1e13 : 1e8}))`),
  },
};

/** A refusal that is judged from sizes or counts does next to none of the work. */
const REFUSAL_CAP = { megabytes: 600, cpuSeconds: 10 };
const CPU_SECONDS = 150;

describe.each(Object.entries(READERS))('%s', (name, { says, make, large, megabytes = 600, stoppedOnTheWay }) => {
  async function attempt(over, cap) {
    const parsers = new CappedParsers(cap.megabytes);
    onTestFinished(() => parsers.stop());
    const { outcome, messages, cpuSeconds, peakMegabytes } = await parsers.run(await make(over));
    if (LONG) console.log(`${name} ${over ? 'past' : 'within'}: ${outcome}, ${cpuSeconds} s, ${peakMegabytes} MB`);
    expect(peakMegabytes, outcome).toBeLessThan(cap.megabytes);
    expect(cpuSeconds).toBeLessThan(cap.cpuSeconds);
    return `${outcome}: ${messages.join(' ')}`;
  }
  const working = { megabytes, cpuSeconds: CPU_SECONDS };

  test('within the limit is read', { skip: Boolean(large) && !LONG, timeout: 900_000 }, async () => {
    expect(await attempt(0, working)).toMatch(name === 'pages' ? /No consumption was found/ : /^parsed/);
  });

  test('past the limit is refused', { skip: large === 'both' && !LONG, timeout: 900_000 }, async () => {
    expect(await attempt(1, stoppedOnTheWay ? working : REFUSAL_CAP)).toMatch(
      new RegExp(`^(failed|needs-review): .*${says}`),
    );
  });
});

test('a workbook in a zip counts as one file', async () => {
  const parsers = new CappedParsers(600);
  onTestFinished(() => parsers.stop());
  const book = await workbook({ Bills: [HEADER.split(',')] });
  const job = zipOf({ ...count(LIMITS.files, (index) => (index === 0 ? book : TABLE)) });
  expect(await parsers.run(job)).toMatchObject({ outcome: 'parsed', count: LIMITS.files });
});

const SCOPE = 'site,region,meter,activity,from\nDepot,AU-SA,A,electricity,2026-01-01\n';
const padded = (text, size) => text + `${' '.repeat(999)}\n`.repeat(Math.ceil(size / 1000)).slice(text.length - size);

const UPLOADS = {
  jsonBytes: {
    says: 'limit of 5 MB',
    async send({ url, tokens }, over) {
      const headers = { authorization: `Bearer ${tokens.admin}`, 'content-type': 'application/json' };
      const body = '{"meters":[]}'.padEnd(LIMITS.jsonBytes + over);
      const { error } = await (await fetch(`${url}/api/v1/meters`, { method: 'POST', headers, body })).json();
      if (error) throw error;
    },
  },
  settingsBytes: {
    says: 'limit of 20 MB',
    send: (books, over) => books.upload({ 'scope.csv': padded(SCOPE, LIMITS.settingsBytes + over) }, '/meters/import'),
  },
  fileBytes: {
    says: 'limit of 250 MB',
    large: true,
    async send(books, over) {
      const { documents } = await books.upload({ 'bills.csv': padded(String(TABLE), LIMITS.fileBytes + over) });
      expect(documents).toMatchObject([{ outcome: 'parsed' }]);
    },
  },
  files: {
    says: 'at most 20,000 files',
    large: true,
    async send(books, over) {
      const path = books.write('one.csv', TABLE);
      const files = count(LIMITS.files + over, (index) => ({ name: `${index}.csv`, path }));
      expect((await books.api.upload('/imports', files)).documents).toHaveLength(LIMITS.files);
    },
  },
};

describe('a server with 1 GB of heap in each process', () => {
  const books = sharedInstallation({ NODE_OPTIONS: '--max-old-space-size=1000' });
  afterAll(() => expect(books.output).not.toContain('is being started again'));

  for (const [name, { says, large, send }] of Object.entries(UPLOADS)) {
    test(`takes ${name} at the limit, and refuses one more`, { skip: large && !LONG, timeout: 900_000 }, async () => {
      await expect(send(books, 1)).rejects.toMatchObject({ code: 'too-large', message: expect.stringContaining(says) });
      await send(books, 0);
    });
  }
});

test('every limit on the size of a file is tried', () => {
  const { mailDepth: _, dayRows: __, ...ofFiles } = LIMITS;
  const { workbookRows: ___, ...tried } = { ...READERS, ...UPLOADS };
  expect(Object.keys(tried).sort()).toEqual(Object.keys(ofFiles).sort());
});
