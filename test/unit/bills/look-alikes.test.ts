// Bills whose arithmetic holds for a figure that is not the period's consumption or cost.
import { expect, test } from 'vitest';
import { messages, readText, summaries } from './support.ts';

const HEAD = `
^Meadow Energy Ltd            ^Invoice
Invoice number 8812002        Invoice date 3 June 2026       Account number 440912
Billing period 1 Apr 2026 to 31 May 2026
`;

test.each([
  [
    'equal quantities in two months',
    `1 Apr 2026 to 30 Apr 2026
Unit charge      300 kWh at 24.00p       £72.00
1 May 2026 to 31 May 2026
Unit charge      300 kWh at 26.00p       £78.00`,
    'more than one period',
  ],
  [
    'a second site that uses as much as a band of the first',
    `Total consumption 1,200 kWh
Day units       700 kWh     25.00p     £175.00
Night units     500 kWh     25.00p     £125.00
Total consumption 500 kWh
Unit charge     500 kWh     25.00p     £125.00`,
    '500 kWh in the same words',
  ],
  [
    'an estimate that is credited with no minus on its quantity',
    `Previous reading      10,000
Present reading       12,900
Electricity used             2,900 kWh     25.00p        £725.00
Credit for earlier estimate  2,100 kWh     25.00p        £525.00 CR`,
    'takes back 2,100 kWh',
  ],
  [
    'a total of two fuels',
    `Site            Fuel            Meter            kWh
Leeds depot     Electricity     E123456        4,100
Leeds depot     Gas             G654321        9,000
Total                                         13,100`,
    'meter E123456',
  ],
])('%s is a doubt', async (_, lines, doubt) => {
  expect(messages(await readText(HEAD + lines))).toContain(doubt);
});

test('a net figure is not what was bought, even with no readings', async () => {
  const reading = await readText(`${HEAD}Energy delivered      900 kWh
Energy received       300 kWh
Energy charge         600 kWh     12.00p      £72.00`);
  expect(summaries(reading)).toContain('- electricity 900 kWh 2026-04-01 2026-05-31');
});

test.each(['Payments received                          -£900.00', 'Already paid    -£900.00'])(
  'what is left after "%s" is no cost',
  async (paid) => {
    const { records } = await readText(`${HEAD}Electricity     5,000 kWh     20.00p      £1,000.00
VAT                                          £50.00
${paid}
Amount to pay                               £150.00`);
    expect([records[0].original.quantity, records[0].cost]).toEqual(['5000', undefined]);
  },
);
