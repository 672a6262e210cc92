// What is said of an approved period once its figures have moved.
import { expect, test } from 'vitest';
import { sharedInstallation } from '../support/installation.ts';
import { bill } from '../support/tables.ts';

const books = sharedInstallation();
const MONTHS = ['2024-07', '2024-08', '2024-09'];
const QUARTER = '2024-07..2024-09';

test('a month of another year that is being revised shows as moved, and a kept quarter names what stands', async () => {
  await books.addMeters(MONTHS[0], { meter: 'WH', to: '2024-09-30' });
  await books.import(...MONTHS.map((period) => bill('WH', period, `I${period}`, 1000, { revision: 1 })));
  for (const period of MONTHS) await books.close(period);
  const { digest } = await books.as('reviewer').post(`/years/${QUARTER}/submit`);
  await books.as('owner').post(`/years/${QUARTER}/approve`, { digest });

  await books.as('owner').post('/periods/2024-08/revise', { reason: 'A reissue is on its way' });
  await books.import(bill('WH', '2024-08', 'I2024-08', 990, { revision: 2 }));
  const { waiting } = await books.api.get('/overview', { month: '2026-01' });
  expect(waiting).toMatchObject([{ period: '2024-08', status: 'revising', moved: true }]);

  await books.close('2024-08');
  await books.as('owner').post(`/years/${QUARTER}/keep`, { reason: 'Not material' });
  const { stdout } = await books.cli(['year', 'status', QUARTER]);
  expect(stdout).toMatch(/Version 1 was kept, and stands[\s\S]*From the latest approved months, which differ/);
  expect(stdout).not.toContain('are restated');
});
