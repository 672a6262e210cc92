// A bill that does not prove its reading says what it doubts, and no correction makes it count a figure twice.
import { expect, test } from 'vitest';
import { confirmationOf, draftIn } from '../../../domain/bills/confirmation.ts';
import { pointedAt } from '../../../domain/bills/pointing.ts';
import { messages, propose, readText, summaries } from './support.ts';

const HEAD = `
^Hill Power Ltd                                 ^Tax invoice
Invoice number 4471          Account number 880120
Meter number 551200          Issue date 20 April 2026
Amount due $330.00
Billing period 15 March 2026 to 14 April 2026`;
const READINGS = `
Register        Previous read      Current read      Usage (kWh)
General                41,000            42,200            1,200`;
const CHARGE = '\nElectricity used       1,200 kWh        $0.2500         $300.00';
const BILL = HEAD + READINGS + CHARGE;
const idsOf = (reading) => draftIn(reading).doubts.map(({ id }) => id.replace(/@.*/, ''));

test.each([
  ['nothing', BILL, []],
  ['a quantity with no arithmetic', `${HEAD}\nElectricity used 1,200 kWh`, ['unproven-electricity']],
  [
    'two registers that may overlap',
    `${HEAD + READINGS}\nOther                  10,000            10,450              450`,
    ['unprinted-sum'],
  ],
  [
    'two charges that may overlap',
    `${HEAD + CHARGE}\nWires                    450 kWh        $0.1000          $45.00`,
    ['unprinted-sum'],
  ],
  ['a count of days that the dates do not give', `${BILL}\nDays billed 62`, ['odd-period-counted']],
  ['energy that was billed before', `${BILL}\nPreviously billed      700 kWh`, ['quantity']],
  ['readings of other days', `${HEAD + CHARGE}\nReading date 2 March 2026`, ['far-from-reading']],
  [
    'a smaller consumption than is charged',
    `${HEAD}\nEnergy     1,200 kWh     $0.2500     $300.00\nYou used 700 kWh`,
    ['also-you-used'],
  ],
  ['a period that is yet to come', BILL.replace('20 April', '1 March'), ['far-from-issue']],
  [
    'a date after its number that is before the period',
    BILL.replace('4471          ', '4471 dated 1 March 2026  ').replace('Issue date 20 April 2026', ''),
    ['far-from-issue'],
  ],
  ['a second fuel with no price', `${BILL}\nGas supplied           88 therms`, ['also-natural-gas']],
  [
    'a larger quantity that is billed too',
    `${BILL}\nAll premises           9,400 kWh        $2,115.00`,
    ['also-all-premises'],
  ],
  ['a smaller line beside the metered one', `${BILL}\nYard lamps     140 kWh     $24.00`, ['also-yard-lamps']],
  ['a priced line beside the metered one', `${BILL}\nYard lamps     100 kWh     $0.3000     $30.00`, ['quantity']],
  ['an unmetered supply', `${BILL}\nUnmetered signs       $24.00`, ['unmetered']],
  ["a tenant's share", `${BILL}\nYour share 25%       $75.00`, ['apportioned']],
  ['readings of generation', HEAD + READINGS.replace('General      ', 'PV production'), ['generated']],
  ['a buyer who writes the invoice', BILL.replace('Tax invoice', 'Self-billing invoice'), ['sold']],
  ['a fuel with no price', `${BILL}\nPropane       140 gal       $308.00`, ['rows']],
  ['steam in pounds', `${BILL}\nSteam       310,000 lbs      $0.0200       $6,200.00`, ['rows']],
  ['the title of a pro forma', BILL.replace('Tax invoice', 'Pro forma invoice'), ['rows']],
  [
    'two premises that used the same',
    `${HEAD + `${CHARGE.replace(' used', '     ')}`.repeat(2)}\nTotal                                                   $600.00`,
    ['quantity'],
  ],
  [
    'cubic feet that may be of water',
    `${BILL}\nLight, Gas & Water\nWA      34 CCF      $4.0000      $136.00`,
    ['supply-natural-gas'],
  ],
])('what is in doubt on a bill with %s', async (_, text, ids) => {
  const reading = await readText(text);
  expect(idsOf(reading), messages(reading)).toEqual(ids);
});

test('a doubt must be accepted by its id, and one about the layout is not asked again', async () => {
  const text = `${HEAD}\nElectricity used 1,200 kWh`;
  const held = await readText(text);
  expect(() => confirmationOf(held, draftIn(held), {})).toThrow(/confirm 1,200 kWh.*\[unproven-electricity\]/);
  const { template } = confirmationOf(held, draftIn(held), { accept: ['unproven-electricity'] });
  expect(summaries(await readText(text.replace('1,200', '1,350'), template))).toEqual([
    '551200 electricity 1350 kWh 2026-03-15 2026-04-14',
  ]);
});

test('pointing replaces the quantity, and adding the same box again changes nothing', async () => {
  const { template, values } = await propose(BILL);
  const [read, priced] = values.filter(({ text }) => text === '1,200');
  const pointed = { ...template, ...pointedAt(template, 'quantity', read) };
  expect(pointedAt(pointed, 'quantity', priced).quantities).toEqual([{ ...priced.anchors.quantity, unit: 'kWh' }]);
  expect(pointedAt(pointed, 'another-quantity', read).quantities).toEqual(pointed.quantities);
  expect((await propose(BILL, pointedAt(pointed, 'another-quantity', priced))).lacks).toMatch(/1,200 kWh twice/);
});

test('a stored template that counts a figure twice holds its bills, and its correction replaces it', async () => {
  const { template, values } = await propose(BILL);
  const { quantity } = values.find(({ text }) => text === '1,200').anchors;
  const held = await readText(BILL, { ...template, accepted: undefined, checks: [], quantities: [quantity, quantity] });
  expect([held.outcome, messages(held)]).toEqual(['needs-review', expect.stringMatching(/1,200 kWh twice/)]);
  expect(() => confirmationOf(held, draftIn(held), {})).toThrow('twice');
  const mended = confirmationOf(held, draftIn(held), { template: { quantities: [quantity] } }).template;
  expect([mended.id, (await readText(BILL, mended)).records[0].quantity]).toEqual([template.id, '1200']);
});

test('a bill with consumption cannot be read as holding none', async () => {
  expect((await propose(BILL, { holds: 'nothing' })).lacks).toMatch(/cannot count as no consumption/);
});

test('a receipt for a fuel with a brand name is held until the product is named', async () => {
  const receipt =
    '^Corner Stores\nDate: 21/02/2026\nProduct: XP95\nRate(Rs/L): 103.50\nVolume(L): 9.66\nAmount(Rs): 1000.00';
  expect(await propose(receipt)).toMatchObject({ unknown: ['XP95'], lacks: expect.stringMatching(/Name the product/) });
  const named = await propose(receipt, { products: [{ words: 'XP95', activity: 'petrol' }] });
  expect([summaries(named), named.lacks]).toEqual([['- petrol 9.66 L 2026-02-21 2026-02-21'], undefined]);
});

test('a template holds a later bill that adds a brand, priced by the litre', async () => {
  const text = `
^Vale Oils Ltd                     ^Invoice
Invoice number 4412       Invoice date 18/10/2026
Product           Delivered      Price per litre         Net
Road diesel           2,000               1.4000    2,800.00
AdBlue                  400               0.5000      200.00
Total                                               3,000.00`;
  const held = await readText(text);
  const later = await readText(text.replace('AdBlue ', 'Glowmax'), confirmationOf(held, draftIn(held), {}).template);
  expect([later.outcome, messages(later)]).toEqual(['needs-review', expect.stringMatching(/what "Glowmax" is/)]);
});

test.each([
  ['says in its title that it is estimated', BILL.replace('Tax invoice', 'Tax invoice (estimated)'), ' estimated'],
  ['speaks of greenhouse gas', `${BILL.replace('Electricity', 'Energy')}\nGreenhouse gas emissions 0.8 tonnes`, ''],
])('a bill that %s is sure', async (_, text, mark) => {
  const reading = await readText(text);
  expect([summaries(reading), idsOf(reading)]).toEqual([
    [`551200 electricity 1200 kWh 2026-03-15 2026-04-14${mark}`],
    [],
  ]);
});
