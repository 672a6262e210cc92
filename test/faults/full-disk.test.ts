import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Database } from '../../db/database.ts';
import { addMonths } from '../../domain/shared/days.ts';
import { Installation } from '../support/installation.ts';
import { bill } from '../support/tables.ts';
import { expectClosedOnce, prepareMonths, stepsOf } from './month.ts';
import { runs, SEED, seeded } from './random.ts';
import { canMount, mountSmallDisk } from './small-disk.ts';

const PERIODS = Array.from({ length: Math.ceil(runs(4) / 4) }, (_, month) => addMonths('2020-01', month));

describe.skipIf(!canMount())('a full disk under the database, the originals and Temporal', () => {
  let [books, disk] = [];
  beforeAll(async () => {
    books = new Installation();
    disk = await mountSmallDisk(join(books.folder, 'disk'));
    books.env.CLOSEBOOK_DATA = join(books.folder, 'disk', 'data');
    Object.assign(books, { launcher: disk.launcher, data: join(disk.outside, 'data') });
    books.database = join(books.data, 'closebook.db');
    // SQLite resolves the path out of the small disk's namespace, so the test reads a copy.
    books.inDatabase = (work) => {
      for (const name of ['closebook.db', 'closebook.db-wal'])
        copyFileSync(join(books.data, name), join(books.folder, name));
      const db = new Database(join(books.folder, 'closebook.db'));
      return db.read(work).finally(() => db.close());
    };
    await prepareMonths(await books.start());
  });
  afterAll(() => books.dispose().finally(disk.unmount));

  test('delays each step of a close, which ends once there is room', {
    timeout: PERIODS.length * 600_000,
  }, async () => {
    const random = seeded(SEED);
    for (const period of PERIODS) {
      for (const prepare of stepsOf(books, period)) {
        const send = await prepare();
        // With a little room left, the disk runs out part of the way through.
        disk.fill(4096 * random.below(60));
        const done = send((error) => expect(error?.message).toContain('full'));
        await Promise.race([done, sleep(3000)]);
        expect((await books.report(period)).period).toBe(period);
        disk.clear();
        await done;
      }
    }
    await expectClosedOnce(books, PERIODS);
  });

  test('refuses an import with the cause, and a start too, and keeps what it had', async () => {
    const [period] = PERIODS;
    const before = await books.report(period);
    disk.fill(0);
    await expect(books.import(bill('M1', period, 'LATE', 5))).rejects.toMatchObject({
      code: 'unavailable',
      message: expect.stringContaining('Nothing was lost'),
    });
    await books.stop('SIGKILL');
    disk.fill(0);
    await expect(books.start()).rejects.toThrow(/disk .* is full/);
    disk.clear();
    await books.start();
    expect(await books.report(period)).toEqual(before);
    await expectClosedOnce(books, PERIODS);
  });
});
