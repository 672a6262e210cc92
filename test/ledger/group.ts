// A group with two approved years, July 2024 to June 2026, in which every month is alike.
import { periodsOf } from '../../domain/shared/days.ts';
import { Book } from '../support/book.ts';
import { bill } from '../support/tables.ts';

export const NOW = '2026-08-10T00:00:00.000Z';
export const [FY2025, FY2026] = [2024, 2025].map((year) =>
  periodsOf({ start: `${year}-07-01`, end: `${year + 1}-06-01` }),
);

export const policy = (book, name, value) => book.ask('set-policy', { name, value, reason: 'Agreed' }, 'owner');
export const entities = (book, ...rows) =>
  book.ask(
    'change-entities',
    { entities: rows.map((row) => ({ category: 'subsidiary', interest: '100', operated: true, ...row })) },
    'owner',
  );

const british = (meter, more) => ({ meter, site: 'Leeds', region: 'GB', entity: 'UK Ltd', ...more });

/** Each with a month's quantity and its unit. */
const METERS = [
  [{ meter: 'Plant' }, 100_000, 'kWh'],
  [{ meter: 'Tenant', site: 'Plant', parent: 'Plant', whose: 'tenant' }, 20_000, 'kWh'],
  [{ meter: 'Kiln', site: 'Plant', activity: 'natural-gas' }, 9_000_000, 'MJ'],
  [{ meter: 'Venture', region: 'AU-VIC', entity: 'Venture' }, 40_000, 'kWh'],
  [{ meter: 'Quarry', activity: 'diesel', entity: 'Quarry' }, 1000, 'L'],
  [{ meter: 'Bought', region: 'AU-QLD', entity: 'Bought' }, 60_000, 'kWh'],
  [british('Leeds'), 10_000, 'kWh'],
  [british('Leeds gas', { activity: 'natural-gas' }), 20_000, 'kWh'],
  [british('Vans', { activity: 'diesel', use: 'transport' }), 500, 'L'],
  [british('Boiler', { activity: 'kerosene' }), 100, 'L'],
];

export async function groupBook() {
  const book = await Book.open({ meter: 'Plant', from: '2024-07-01' });
  book.clock = () => NOW;
  await policy(book, 'year-start', '7');
  await entities(
    book,
    { entity: 'Venture', category: 'joint', interest: '50', operated: false },
    { entity: 'Quarry', category: 'associate', interest: '30' },
    { entity: 'UK Ltd', interest: '80' },
    { entity: 'Bought', from: '2026-01-01' },
  );
  await book.scope(...METERS.map(([meter]) => ({ ...meter, from: '2024-07-01' })));
  await book.factors(
    { id: 'gb-grid', region: 'GB', kgCo2e: '0.2' },
    { id: 'gb-gas', region: 'GB', activity: 'natural-gas', kgCo2e: '0.18' },
    { id: 'gb-diesel', region: 'GB', activity: 'diesel', unit: 'L', kgCo2e: '2.5', status: 'provisional' },
    { id: 'gb-kerosene', region: 'GB', activity: 'kerosene', unit: 'L', kgCo2e: '2.6' },
  );
  await book.import(
    ...[...FY2025, ...FY2026].flatMap((period) => [
      ...METERS.map(([{ meter }, quantity, unit]) =>
        bill(meter, period, `${meter}-${period}`, quantity, {
          unit,
          ...(unit === 'L' && { end: `${period}-01` }),
          quality: meter === 'Bought' && period === '2026-06' ? 'estimated' : 'actual',
        }),
      ),
      bill('Plant', period, `made-${period}`, 5000, { direction: 'generated' }),
      bill('Plant', period, `sent-${period}`, 1000, { direction: 'fed-in' }),
    ]),
  );
  for (const period of [...FY2025, ...FY2026]) await book.close(period);
  const revenue = { name: 'revenue', unit: 'AUD million', from: '2025-07', to: '2026-06' };
  await book.ask('set-denominator', { ...revenue, value: '50' }, 'owner');
  await book.ask('set-denominator', { ...revenue, value: '4', unit: 'GBP million', country: 'GB' }, 'owner');
  await policy(book, 'base-year', 'FY2025');
  await policy(book, 'target', '40% by FY2030');
  return book;
}
