import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dcycleEntriesOf, dcycleHeld, dcycleHoldings } from '../../domain/handoff/dcycle.ts';
import { compareHoldings, nextStep } from '../../domain/handoff/handoff.ts';
import { LIMITS } from '../../domain/shared/limits.ts';
import { destinationSettingsSchema, sourceSettingsSchema } from '../../domain/sources/connections.ts';
import { openRemovals } from '../../domain/sources/removals.ts';
import { isScratch, judgeDepartures, planSync } from '../../domain/sources/sync.ts';
import { Dcycle, ids } from '../support/stand-ins/platforms.ts';

const file = (name, more = {}) => ({ key: name, name, size: 10, stamp: '1', sha256: name, ...more });
const files = (count) => Array.from({ length: count }, (_, n) => file(`${n}.csv`, { size: 100 + n }));

describe('a listing against the manifest', () => {
  function judge(manifest, listed, fetched = []) {
    const plan = planSync({ files: listed, passedOver: [] }, manifest, []);
    const facts = { before: manifest.length, unfetched: plan.waiting, accepted: false };
    const { removed, failure } = judgeDepartures(plan, [...manifest, ...fetched], facts);
    return failure ? 'failure' : removed.length;
  }

  test.each([
    ['a source that was always empty', 0, 0, 0],
    ['the only file gone', 1, 0, 'failure'],
    ['four of five gone', 5, 1, 4],
    ['five of six gone', 6, 1, 'failure'],
    ['half of many gone', 100, 50, 50],
    ['more than half of many gone', 100, 49, 'failure'],
  ])('%s', (_, before, left, expected) => expect(judge(files(before), files(left))).toBe(expected));

  test('renaming every file removes none, even while the new names cannot be fetched yet', () => {
    const moved = files(20).map((each) => ({ ...each, key: `old/${each.key}`, name: `old/${each.name}` }));
    expect(judge(files(20), moved, moved)).toBe(0);
    expect(
      judge(
        files(20),
        moved.map((each) => ({ ...each, changing: true })),
      ),
    ).toBe(0);
  });

  test('a folder with nothing but scratch files is empty', () => {
    expect(judge(files(2), [file('Thumbs.db'), file('.keep')])).toBe('failure');
  });

  test('a file past the limit is not fetched', () => {
    const plan = planSync({ files: [file('a.csv', { size: LIMITS.fileBytes + 1 })], passedOver: [] }, [], []);
    expect([plan.fetch.length, plan.tooLarge.length]).toEqual([0, 1]);
  });

  test('scratch names are told from real ones', () => {
    const scratch = ['a.pdf.crdownload', 'x/~$a.xlsx', '.a.csv.Gh3x', 'A.TMP', '$RECYCLE.BIN/a.pdf', 'a.csv~'];
    const real = ['part.csv', 'a.part.csv', 'temp/a.csv', 'download.pdf', '2026.09/a~1.csv'];
    expect([...scratch, ...real].filter(isScratch)).toEqual(scratch);
  });
});

describe('warnings about removed files', () => {
  const open = (removals, present = [], setAside = []) =>
    openRemovals(removals, { present: new Set(present), setAside: new Set(setAside) }).map(({ document }) => document);
  const [v1, v2] = [
    { document: 'v1', repeatedIn: 'v2' },
    { document: 'v2', repeatedIn: null },
  ];

  test('an earlier copy is asked about unless a later one still stands', () => {
    expect(open([v1], ['v2'])).toEqual([]);
    expect(open([v1])).toEqual([]);
    expect(open([v1], ['v2'], ['v2'])).toEqual(['v1']);
    expect(open([v1, v2])).toEqual(['v1', 'v2']);
    expect(open([v1, { ...v2, kept: true }])).toEqual([]);
  });

  test('copies that repeat each other do not vouch for each other', () => {
    expect(open([v1, { ...v2, repeatedIn: 'v1' }])).toEqual(['v1', 'v2']);
  });

  test('a kept file that returns and leaves again is asked about again', () => {
    expect(open([{ ...v2, kept: true }, v2])).toEqual(['v2']);
  });
});

describe('what is read back against what was approved', () => {
  const row = (key, quantity) => ({
    key,
    label: key,
    activity: 'electricity',
    quantity,
    unit: 'kWh',
    kgCo2e: null,
    details: '',
  });
  const held = (rows) => rows.map((each, n) => ({ standing: 'counts', ...each, id: String(n) }));

  test('a doubled row and a dropped one are not confirmed, though the total is right', () => {
    const comparison = compareHoldings([row('a', '5'), row('b', '5')], held([row('a', '5'), row('a', '5')]));
    expect(comparison.totals).toMatchObject([{ approved: '10', held: '10' }]);
    expect(comparison.differences.map(({ kind }) => kind)).toEqual(['doubled', 'missing']);
    expect(nextStep(comparison, 0, true)).toBe('mismatch');
  });

  test('from any state, the repairs leave just the approved rows, and only that state is confirmed', () => {
    const any = fc.tuple(fc.constantFrom('a', 'b', 'c', 'd'), fc.constantFrom('1', '2')).map(([key, n]) => row(key, n));
    const there = fc.array(
      fc.tuple(any, fc.constantFrom('counts', 'disregarded')).map(([each, standing]) => ({ ...each, standing })),
      { maxLength: 5 },
    );
    const shown = (rows) =>
      rows
        .map(({ key, quantity, standing = 'counts' }) => key + quantity + standing)
        .sort()
        .join();
    const property = fc.property(fc.uniqueArray(any, { selector: ({ key }) => key }), there, (expected, rows) => {
      const comparison = compareHoldings(expected, held(rows));
      expect(nextStep(comparison, 0, false) === 'confirmed').toBe(shown(rows) === shown(expected));
      const removed = comparison.repairs.flatMap(({ remove }) => remove);
      const added = expected.filter(({ key }) => comparison.repairs.some((repair) => repair.key === key && repair.add));
      expect(shown([...held(rows).filter(({ id }) => !removed.includes(id)), ...added])).toBe(shown(expected));
    });
    fc.assert(property, { seed: 7, numRuns: 1000 });
  });
});

describe("a version in Dcycle's terms", () => {
  const settings = (more = {}) =>
    destinationSettingsSchema.parse({ ...new Dcycle().settings, url: 'http://127.0.0.1', ...more });
  const days = { start: '2026-09-01', end: '2026-09-30' };
  const row = (key, more = {}) => ({
    key,
    meter: key,
    site: 'North',
    activity: 'diesel',
    use: 'stationary',
    scope: 1,
    quantity: '10.12351',
    unit: 'L',
    estimated: '0',
    ...days,
    ...more,
  });
  const parcel = (...rows) => ({ period: '2026-09', series: 'abc', gaps: [], rows });

  test('fuel in vehicles is never entered as burnt on site, and what is left out is said', () => {
    const month = parcel(
      row('boiler'),
      row('vans', { use: 'transport' }),
      row('lab', { activity: 'argon', unit: 'm3' }),
    );
    expect(dcycleEntriesOf(month, settings()).unmapped).toEqual([
      'transport fuel, which can only be left out',
      'argon in m3',
    ]);
    expect(dcycleEntriesOf(month, settings({ leaveOut: ['transport', 'argon'] }))).toMatchObject({
      entries: [
        { invoice: { type: 'heat', fuel: ids.diesel, quantity: '10.124', reference: 'closebook-2026-09-abc-boiler' } },
      ],
      unmapped: [],
      notSent: ['The settings leave out 2 meters: vans and lab.'],
    });
  });

  test('bought heat is never entered as Dcycle’s heat, which is Scope 1, whatever the settings say', () => {
    const asFuel = { type: 'heat', units: { kWh: ids.kWh }, fuel: ids.diesel };
    const month = parcel(
      ...['heat', 'electricity'].map((activity) => row(activity, { activity, unit: 'kWh', scope: 2 })),
    );
    expect(dcycleEntriesOf(month, settings({ activities: { heat: asFuel, electricity: asFuel } })).unmapped).toEqual([
      'bought heat, which can only be left out',
      'electricity as the type electricity',
    ]);
  });

  test.each([
    ['as sent', {}, []],
    ['in another unit', { unit: ids.kWh }, ['different']],
    ['as another fuel', { fuel: ids.user }, ['different']],
    ['at another facility', { facility: ids.south }, ['different']],
    ["from another ledger's series", { reference: 'closebook-2026-09-xyz-boiler' }, ['foreign', 'missing']],
    ["someone's quarter", { reference: 'Q3', start: '2026-07-01' }, ['foreign', 'missing']],
    ["someone's August, to the 1st", { reference: 'A', start: '2026-08-01', end: '2026-09-01' }, ['missing']],
    ["someone's other fuel", { reference: 'G', fuel: ids.user }, ['missing']],
  ])('an invoice %s', (_, change, kinds) => {
    const month = parcel(row('boiler'), row('idle', { quantity: '0' }));
    const { entries } = dcycleEntriesOf(month, settings());
    const listed = [{ ...entries[0].invoice, id: '1', standing: 'counts', ...change }];
    const { differences } = compareHoldings(dcycleHoldings(entries), dcycleHeld(listed, month, entries, settings()));
    expect(differences.map(({ kind }) => kind)).toEqual(kinds);
  });
});

describe('settings', () => {
  test.each([
    ['https://data.example.com/in/', true],
    ['http://127.0.0.1:9000', true],
    ['http://data.example.com', false],
    ['http://127.0.0.1.example.com', false],
    ['https://name:password@data.example.com', false],
    ['https://data.example.com/in?key=secret', false],
    ['data.example.com', false],
  ])('the address %s', (url, fine) =>
    expect(destinationSettingsSchema.safeParse({ kind: 'http', url }).success).toBe(fine),
  );

  test('a folder needs a full path', () => {
    const fine = (path) => sourceSettingsSchema.safeParse({ kind: 'folder', path }).success;
    expect(['/srv/bills', 'D:\\Bills', '\\\\nas\\bills', 'bills', '~/bills'].map(fine)).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
  });
});
