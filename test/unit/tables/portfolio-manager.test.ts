import { expect, it } from 'vitest';
import { lines, read } from './read.ts';

const HEADER = 'Portfolio Manager Meter ID,Meter Type,Start Date,End Date,Usage/Quantity,Usage Units';
const KWH = 'kWh (thousand Watt-hours)';
const exported = (rows) =>
  read(
    lines(
      HEADER,
      rows.map(([type, unit], n) => `${100 + n},${type},1/1/2026,1/31/2026,1,${unit}`),
    ),
  );

it("reads each unit of Portfolio Manager's energy meters", async () => {
  const units = {
    [KWH]: '1 kWh',
    'MWh (million Watt-hours)': '1000 kWh',
    'kBtu (thousand Btu)': '0.293 kWh',
    'MBtu (million Btu)': '293.071 kWh',
    GJ: '277.778 kWh',
    therms: '29.307 kWh',
    'ton hours': '3.517 kWh',
    'cf (cubic feet)': '0.028 m3',
    'ccf (hundred cubic feet)': '2.832 m3',
    'kcf (thousand cubic feet)': '28.317 m3',
    'MCF(million cubic feet)': '28316.847 m3',
    'cm (Cubic meters)': '1 m3',
    'Kcm (Thousand Cubic meters)': '1000 m3',
    'Gallons (US)': '3.785 L',
    'Gallons (UK)': '4.546 L',
    Liters: '1 L',
    Kilogram: '1 kg',
    pounds: '0.454 kg',
    'Lbs. (pounds)': '0.454 kg',
    'KLbs. (thousand pounds)': '453.592 kg',
    'MLbs. (million pounds)': '453592.37 kg',
    'Tonnes (metric)': '1000 kg',
    tons: '907.185 kg',
  };
  const { outcome, records } = await exported(Object.keys(units).map((unit) => ['Other', unit]));
  expect(records.map(({ quantity, unit }) => `${Number(Number(quantity).toFixed(3))} ${unit}`)).toEqual(
    Object.values(units),
  );
  expect(outcome).toBe('parsed');
});

it('sets aside water, waste, sub-meters and power made on site, and holds a type that it does not know', async () => {
  const others = [
    'Municipally Supplied Potable Water - Mixed Indoor/Outdoor',
    'Municipally Supplied Reclaimed Water - Indoor',
    'Alternative Water Generated On-Site - Outdoor',
    'Well Water - Indoor',
    'Other - Mixed Indoor/Outdoor (Water)',
    'Average Influent Flow',
    'Disposed - Trash',
    'IT Equipment Input Energy (meters on each piece of equipment)',
    'Power Distribution Unit (PDU) Output Energy',
    'Uninterruptible Power Supply (UPS) Output Energy',
    'Electric on Site Solar',
    'Electric - Wind',
  ];
  const { outcome, records } = await exported(['Electric - Grid', ...others].map((type) => [type, KWH]));
  expect([outcome, records.map(({ activity }) => activity)]).toEqual(['parsed', ['electricity']]);
  expect(
    (
      await exported([
        ['Electric - Grid', KWH],
        ['Hydrogen', KWH],
      ])
    ).outcome,
  ).toBe('needs-review');
});
