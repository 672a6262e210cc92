import { utils, write } from '@e965/xlsx';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { typedRecordSchema } from '../../../domain/records/entry.ts';
import { linesOf } from '../../../readers/lines.ts';
import { parseFigure } from '../../../readers/numbers.ts';
import { formatOf } from '../../../readers/tables/workbooks/cells.ts';
import { brief, count, lines, read, said, total, workbook } from './read.ts';

const HEADER = ['meter', 'start', 'quantity', 'unit', 'invoice'];
const ROW = ['Hall', new Date('2026-09-14'), 75, 'L'];
const RECORD = 'Hall 2026-09-14 75 L';

/** A workbook with its XML changed to how another program writes it. */
async function rewritten(changes, rows = [ROW]) {
  const files = unzipSync(await workbook({ Fuel: [HEADER, ...rows] }));
  for (const [part, change] of Object.entries(changes)) {
    const name = Object.keys(files).find((each) => each.endsWith(`/${part}.xml`));
    const changed = change(strFromU8(files[name]));
    expect(changed).not.toBe(strFromU8(files[name]));
    files[name] = strToU8(changed);
  }
  return zipSync(files);
}

describe('XLSX', () => {
  const prefixed = (xml) => xml.replace(/<(\/?)(?=[a-z]+[ />])/gi, '<$1x:').replace('xmlns=', 'xmlns:x=');
  const from1904 = (flag) => ({
    workbook: (xml) => xml.replace('<workbookPr', `<workbookPr date1904="${flag}"`),
    sheet1: (xml) => xml.replace('46279', '44817'),
  });
  const lastCell = (cell) => ({ sheet1: (xml) => xml.replace('</row></sheetData>', `${cell}</row></sheetData>`) });

  it.each(
    Object.entries({
      'dates from 1904': from1904('1'),
      'dates from 1904, as LibreOffice flags them': from1904('true'),
      'ISO dates': { sheet1: (xml) => xml.replace('><v>46279', ' t="d"><v>2026-09-14T00:00:00Z') },
      prefixes: { sheet1: prefixed, workbook: prefixed, styles: prefixed, sharedStrings: prefixed },
      'no references': { sheet1: (xml) => xml.replace(/ r="\w+"/g, '') },
      'rich text with a phonetic guide': {
        sharedStrings: (xml) => xml.replace('<t>Hall</t>', '<r><t>Ha</t></r><r><t>ll</t></r><rPh><t>x</t></rPh>'),
      },
      'a formula that gives empty text': lastCell('<c r="E2" t="str"><f>""</f><v></v></c>'),
    }),
  )('is read with %s', async (_, changes) => {
    const reading = await read(await rewritten(changes));
    expect([...brief(reading), reading.records[0].invoice]).toEqual([RECORD, undefined]);
  });

  it('does not take the placeholder of an uncalculated formula for zero', async () => {
    const file = await rewritten({
      workbook: (xml) => xml.replace('<calcPr', '<calcPr fullCalcOnLoad="1"'),
      sheet1: (xml) => xml.replace('<v>75', '<f>70+5</f><v>0'),
    });
    expect(said(await read(file))).toContain('#FORMULA-NOT-CALCULATED');
  });

  it('reads past its first rows, and thousands of shared texts', async () => {
    const invoices = count(3000, (n) => `INV-${n}`);
    const reading = await read(await workbook({ Fuel: [HEADER, ...invoices.map((invoice) => [...ROW, invoice])] }));
    expect([total(reading), reading.records.map(({ invoice }) => invoice)]).toEqual(['225000', invoices]);
  });

  it.each([
    ['dd/mm/yy;@', true],
    ['[$-409]mmm\\-yy', true],
    ['[h]:mm:ss.00', true],
    ['#,##0 "kWh"', false],
    ['0\\ \\m3', false],
    ['[Red]0.00E+00', false],
    ['General', false],
  ])('takes the format %s for a date: %s', (code, isDate) => expect(formatOf(code).isDate).toBe(isDate));
});

describe.each(['xlsx', 'xls', 'ods'])('a workbook saved as %s', (bookType) => {
  const date = { t: 'n', v: 46279, z: 'yyyy-mm-dd' };
  const day = bookType === 'ods' ? { t: 'd', v: new Date('2026-09-14T00:00Z'), z: 'yyyy-mm-dd' } : date;

  it('gives a merged name to each row, and leaves out a hidden sheet', async () => {
    const sheet = utils.aoa_to_sheet([HEADER, ['Hall', day, 75, 'L'], [null, day, 1.234, 'L']]);
    sheet['!merges'] = [utils.decode_range('A2:A3')];
    const book = utils.book_new(sheet, 'Fuel');
    utils.book_append_sheet(book, utils.aoa_to_sheet([HEADER, ['Hall', day, 9, 'L']]), 'Old');
    utils.book_set_sheet_visibility(book, 'Old', 1);
    let file = write(book, { type: 'buffer', bookType });
    if (bookType === 'ods') {
      const files = unzipSync(file);
      const style = '<style:style style:name="off"><style:table-properties table:display="false"/></style:style>';
      const xml = strFromU8(files['content.xml'])
        .replace('</office:automatic-styles>', `${style}$&`)
        .replace(/(table:name="Old" table:style-name=")\w+/, '$1off');
      file = zipSync({ ...files, 'content.xml': strToU8(xml) });
    }
    const reading = await read(file);
    expect(brief(reading)).toEqual([RECORD, 'Hall 2026-09-14 1.234 L']);
    expect(said(reading)).toBe('These sheets are hidden, and were not read: "Old".');
  });
});

it.each([
  ['1.2345E+04', '12345'],
  ['1.19E+04', null],
  ['1.23457e+06', null],
  ['1.2E7', '12000000'],
  ['1e+05', '100000'],
  ['-2.5E-3', '-0.0025'],
  ['1E30', null],
])('the number %s is %s', (text, value) => expect(parseFigure(text, '.')).toBe(value));

describe('a row with more cells than its header', () => {
  const download = (...rows) =>
    read(
      lines('Account Number,77001', 'Service,Service 1', '', 'TYPE,START DATE,END DATE,USAGE (kWh),COST,NOTES', rows),
    );
  const [JULY, AUGUST] = ['Electric billing,2026-07-01,2026-07-31', 'Electric billing,2026-08-01,2026-08-31'];

  it.each([
    [`${JULY},800,$90,`, `${AUGUST},2,100,$230,`],
    [`${JULY},1,800,$190,`, `${AUGUST},2,100,$230,`],
    [`${JULY},800,$90,,`, `${AUGUST},21,5,$3,,`],
    [`${JULY},800,90.5`, `${AUGUST},2,100,230.5`],
    [`${JULY},1,800,$190`, `${AUGUST},2,100,$230`],
  ])('never counts, case %#', async (...rows) => {
    const reading = await download(...rows);
    expect(reading.outcome).not.toBe('parsed');
    expect(said(reading)).toMatch(/cells under 6 headings|one number in two cells/);
  });

  it('is no such row where every row ends with a separator', async () =>
    expect(total(await download(`${JULY},800,$90,,`, `${AUGUST},700,$80,,`))).toBe('1500'));
});

it('reads cost and currency, and notes a cost that it cannot read', async () => {
  const rows = ['"$1,200.50",aud', '£80,', ',', 'n/a,AUD'].map((cost) => `Hall,2026-09-14,75,L,${cost}`);
  const reading = await read(lines('meter,start,quantity,unit,cost,currency', rows));
  expect(reading.records.map(({ cost, currency }) => [cost, currency].join())).toEqual([
    '1200.5,AUD',
    '80,GBP',
    ',',
    ',',
  ]);
  expect(said(reading)).toContain('Row 5: the cost was not read');
});

it.each([
  ['0026-09-14', '75', 'kWh'],
  ['1905-07-18', '75', 'kWh'],
  ['2026-09-14', '999999999999999', 'GWh'],
])('refuses %s, %s %s, from a table or typed', async (day, quantity, unit) => {
  expect((await read(lines('meter,start,quantity,unit', `Hall,${day},${quantity},${unit}`))).outcome).toBe('failed');
  const typed = { meter: 'Hall', start: day, end: day, quantity, unit, quality: 'actual' };
  expect(typedRecordSchema.safeParse(typed).error.message).toMatch(/too long ago|more than any site uses/);
});

it('finds the same lines wherever a text is cut into pieces', async () => {
  const text = 'a\r\n\r\nb\nc\rd\r\r\ne';
  for (let cut = 0; cut <= text.length; cut += 1) {
    const found = [];
    for await (const some of linesOf([text.slice(0, cut), text.slice(cut)])) found.push(...some);
    expect(found).toEqual(['a', '', 'b', 'c', 'd', '', 'e']);
  }
});
