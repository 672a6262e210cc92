import { describe, expect, it } from 'vitest';
import { feed, hourly, WH } from './feed.ts';
import { brief, count, lines, read, said } from './read.ts';

const DAY = '2026-09-14T00:00Z';
const stream = (type, value = 1000) => ({ type: { ...WH, ...type }, readings: hourly(DAY, 24, value) });
const figures = async (content) =>
  brief(await read(content, 'UTC')).map((line) => line.replace(/^\S+ (.*)2026-09-14 /, '$1'));

describe('Green Button', () => {
  it.each([
    [
      'equal phases',
      [128, 64, 32].map((phase) => stream({ phase })),
      ['phase A 24 kWh', 'phase B 24 kWh', 'phase C 24 kWh'],
    ],
    [
      'phases beside their total',
      [stream({ phase: 129 }), stream({ phase: 65 }), stream({ phase: 225 }, 2000)],
      ['48 kWh'],
    ],
    ['a single phase', [stream({ phase: 128 })], ['24 kWh']],
    [
      'phases beside times of use',
      [stream({ phase: 128 }), stream({ phase: 64 }), stream({ tou: 1 }), stream({ tou: 2 })],
      ['phase A 24 kWh', 'phase B 24 kWh'],
    ],
    ['maxima beside use', [stream({ dataQualifier: 8 }, 9000), stream({})], ['24 kWh']],
    ['losses beside use', [stream({ kind: 31 }, 20), stream({})], ['24 kWh']],
    ['a temperature beside use', [stream({ uom: 23 }, 20), stream({})], ['24 kWh']],
    ['quadrants', [stream({ flowDirection: 8 }), stream({ flowDirection: 10 }, 500)], ['24 kWh', '12 kWh fed-in']],
    ['a questionable quality', [stream({ defaultQuality: 10 })], ['24 kWh estimated']],
    ['an unknown qualifier', [stream({ dataQualifier: 77 })], ['24000?']],
    ['an unknown unit beside use', [stream({ uom: 999 }, 2), stream({})], ['24 kWh', '48?']],
  ])('reads %s', async (_, streams, expected) => expect(await figures(feed(streams))).toEqual(expected));

  it.each([1, 2, 3, 9, 13, 14])(
    'takes the advance of a register with accumulation %i',
    async (accumulationBehaviour) => {
      const readings = hourly('2026-09-13T23:00Z', 25).map(([start, seconds], at) => [
        start,
        seconds,
        800_000 + at * 500,
      ]);
      expect(await figures(feed([{ type: { ...WH, accumulationBehaviour }, readings }]))).toEqual(['12 kWh']);
    },
  );

  it("adds up a day's times of use", async () => {
    let tou = 0;
    const xml = feed([
      {
        type: WH,
        readings: [
          [DAY, 86_400, 3000],
          [DAY, 86_400, 3000],
        ],
      },
    ]);
    expect(await figures(xml.replaceAll('</value>', () => `</value><tou>${++tou}</tou>`))).toEqual(['6 kWh']);
  });

  it('says what it left out', async () =>
    expect(said(await read(feed([stream({ dataQualifier: 8 })]), 'UTC'))).toMatch(
      /no readings of energy, only maxima/,
    ));
});

describe('NEM12', () => {
  const file = (channels) =>
    lines(
      '100,NEM12,202610010800,MDP,RETAIL',
      Object.entries(channels).flatMap(([suffix, values]) => [
        `200,N1,E1,1,${suffix},N1,S1,kWh,30,`,
        `300,20260914,${count(48, (at) => values[at % values.length])},A,,,20261001080000,`,
      ]),
      '900',
    );

  it.each([
    [{ D1: [2], E2: [1], A1: [0.5] }, ['E1 96 kWh', 'E2 48 kWh', 'B1 24 kWh fed-in']],
    [{ D1: [2.1], E1: [2], F1: [2.2] }, ['E1 96 kWh']],
    [{ N1: [2, -0.5] }, ['48 kWh', '12 kWh fed-in']],
    [{ N1: [2, -0.5], E1: [2, 0] }, ['E1 48 kWh']],
    [{ E1: [1], 71: [1] }, ['71 48?', 'E1 48 kWh']],
  ])('reads the channels %j', async (channels, expected) => expect(await figures(file(channels))).toEqual(expected));
});
