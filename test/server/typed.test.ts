import { expect, test } from 'vitest';
import { sharedInstallation } from '../support/installation.ts';
import { monthOf } from '../support/tables.ts';

const books = sharedInstallation();

function read(period, first, last, more = {}) {
  const dial = { first: `${first}`, last: `${last}` };
  const record = { meter: 'Depot', ...monthOf(period), quantity: `${last - first}`, unit: 'kWh', quality: 'actual' };
  return books.api.post('/entries', { reason: 'Read on site', records: [{ ...record, dial, ...more }] });
}

test('readings must go on from where the meter stood, and the same ones twice count once', async () => {
  await books.addMeters('2025-01', { meter: 'Depot', to: null });
  await read('2025-01', 1000, 1300);
  await read('2025-01', 1000, 1300);
  expect(await books.standing('2025-01', 'Depot')).toBe('actual 300');

  const january = 'which went from 1000 to 1300 kWh';
  await expect(read('2025-02', 1000, 1600)).rejects.toThrow(january);
  await expect(read('2025-02', 1000, 1600, { start: '2025-01-31' })).rejects.toThrow(january);
  await expect(read('2025-02', 1400, 1600)).rejects.toThrow(january);
  await expect(read('2025-02', 1300, 1600, { unit: 'MWh' })).rejects.toThrow(january);
  await expect(read('2025-03', 1200, 1900)).rejects.toThrow(january);
  await expect(read('2025-02', 1300, 1600, { quantity: '1600' })).rejects.toThrow('not the difference');

  await read('2025-03', 1600, 1900);
  await expect(read('2025-02', 1300, 1900)).rejects.toThrow('which went from 1600 to 1900 kWh');
  const days = '--start 2025-02-01 --end 2025-02-28';
  await books.cli(`record add Depot ${days} --first 1300 --last 1600 --unit kWh --reason Read`.split(' '));
  expect(await books.standing('2025-02', 'Depot')).toBe('actual 300');
});
