import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { closebook, sharedInstallation } from '../support/installation.ts';
import { bill, csv, estimate } from '../support/tables.ts';

const books = sharedInstallation();
const SEP = '2026-09';
const run = async (line, who) => books.cli(line.split(' '), who);

test('a month is closed and explained from the terminal', async () => {
  await run(
    `scope import ${books.write('scope.csv', 'site,region,meter,activity,from\nWarehouse,AU-SA,WH,electricity,2026-09-01\nShed,AU-SA,SH,diesel,2026-09-01\n')}`,
  );
  const folder = dirname(books.write("in/Sept's (1) – é.csv", csv([estimate('WH', SEP, 12400)])));
  expect((await run(`import ${folder}`)).stdout).toMatch(/parsed +1 +in\/Sept's \(1\) – é\.csv/);
  expect((await run(`report ${SEP}`)).stdout).toMatch(
    /Electricity +12,400 kWh +1 of 1 site received, 1 estimated; 100% estimated\n[\s\S]*Shed +SH +diesel +missing +– +–/,
  );
  expect(await run(`submit ${SEP}`, 'reviewer')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('SH is missing'),
  });
  await run('record add SH --start 2026-09-01 --end 2026-09-30 --quantity 0 --unit L --reason Nil');

  const [, approval] = /closebook (approve .*)/.exec((await run(`submit ${SEP}`, 'reviewer')).stdout);
  expect((await run(approval, 'owner')).stdout).toContain('approved as version 1');
  await run(`import ${books.write('bill.csv', csv([bill('WH', SEP, 'INV-\x1b[2J9', 11900)]))}`);
  const { stdout } = await run(`explain ${SEP}`);
  expect(stdout).toContain('September electricity fell by 500 kWh');
  expect(stdout).not.toContain('\x1b');
  expect((await run(`trace ${SEP} --meter wh --version 1`)).stdout).toMatch(
    /× 0.21 = 2,604 kg CO2e .*National Greenhouse Accounts Factors 2026/,
  );
});

test('it exits 1 when refused or a file failed, and 2 on wrong usage, with JSON if asked', async () => {
  expect(await run(`import ${books.write('empty.csv', '')} --json`)).toMatchObject({
    status: 1,
    json: { documents: [{ outcome: 'failed' }] },
  });
  expect(await run('import nowhere.csv --json')).toMatchObject({
    status: 1,
    json: { error: { message: expect.stringContaining('no such file') } },
  });
  for (const line of ['report September', `approve ${SEP}`, 'frobnicate'])
    expect(await run(`${line} --json`)).toMatchObject({ status: 2, json: { error: { code: 'usage' } } });
  expect(await closebook(['approve', '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Examples:\n  closebook approve'),
  });
});

test('--help lists the commands by job, and --version names the release', async () => {
  const { stdout } = await closebook(['--help']);
  expect(stdout).toMatch(
    /\nSet up:\n {2}serve [\s\S]*\nClose a month or a year:\n {2}periods [\s\S]*\nAudit:\n {2}pack /,
  );
  expect(stdout).not.toContain('Commands:');
  expect((await closebook(['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test('a column that a table of settings does not read is named in the answer', async () => {
  const tables = {
    scope: 'site,region,meter,activity,from,until\nYard,AU-SA,YD,diesel,2030-01-01,2030-06-30\n',
    factors:
      'id,version,activity,region,from,to,unit,kg_co2e,source,until\nd,1,diesel,AU-SA,2030-01-01,2030-12-31,L,2.7,Lab,x\n',
    entities: 'entity,category,interest,operated,until\nYard Ltd,subsidiary,100,yes,2030-06-30\n',
  };
  for (const [name, table] of Object.entries(tables))
    expect((await run(`${name} import ${books.write(`${name}-until.csv`, table)}`)).stdout).toContain(
      'These columns were not read: "until".',
    );
});
