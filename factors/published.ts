// What the built-in tables have in common.

import { type Factor, withRate } from '../domain/emissions/factor.ts';
import { addDays, type Day } from '../domain/shared/days.ts';
import { type Decimal, divide, sum, times } from '../domain/shared/decimal.ts';
import { dayName } from '../domain/shared/wording.ts';

export const ALWAYS = { from: '1900-01-01', to: '2099-12-31' } as const;

export const ONE_COPY = "Taken from a single copy of the table, and not checked against the publisher's own file.";

export interface Edition {
  /** Starts the id of each of its factors. */
  key: string;
  publisher: string;
  edition: string;
  licence: string;
  from: Day;
  to: Day;
}

type Supplied = 'id' | 'version' | 'origin' | 'source' | 'status' | 'from' | 'to' | 'per' | 'rate';
export type Details = Omit<Factor, Supplied> & {
  table: string;
  version?: number;
  /** kg for one `unit`. */
  biogenic?: Decimal;
};

/** A factor with a caveat is provisional. A corrected value needs a higher version, since approved months keep the old. */
export function published({ key, ...edition }: Edition, name: string, { biogenic, ...details }: Details): Factor {
  const factor = {
    id: `${key}/${name}`.toLowerCase().replaceAll(' ', '-'),
    version: 1,
    origin: 'built-in' as const,
    status: details.caveat ? ('provisional' as const) : ('final' as const),
    source: `${edition.publisher}, ${edition.edition}, ${details.table}`,
    ...edition,
    ...details,
  };
  return { ...withRate(factor), biogenicRate: biogenic && withRate({ ...factor, kgCo2e: biogenic }).rate };
}

/** The newest edition goes on serving after its end, as provisional. */
export function carried(factor: Factor): Factor {
  const ended = `Its edition ended on ${dayName(factor.to)}, and no later one is built in.`;
  return {
    ...factor,
    id: `${factor.id}/carried`,
    from: addDays(factor.to, 1),
    to: ALWAYS.to,
    status: 'provisional',
    caveat: factor.caveat ? `${factor.caveat} ${ended}` : ended,
  };
}

/** For fuels, which change little: the oldest edition also serves the years before it, as provisional. */
export const carriedBack = (factor: Factor, from: Day): Factor => ({
  ...factor,
  id: `${factor.id}/earlier`,
  from,
  to: addDays(factor.from, -1),
  status: 'provisional',
  caveat:
    `${factor.caveat ?? ''} Its edition starts on ${dayName(factor.from)}, and no earlier one is built in.`.trim(),
});

export const GWP = { ch4: 28, n2o: 265 };

/** From kg of each gas. */
export function weighted(co2: Decimal, ch4: Decimal, n2o: Decimal): Pick<Details, 'kgCo2e' | 'gases' | 'gwp'> {
  const gases = { co2, ch4: times(ch4, GWP.ch4), n2o: times(n2o, GWP.n2o) };
  return { kgCo2e: sum(Object.values(gases)), gases, gwp: 'AR5' };
}

export const withCarried = (editions: readonly Factor[][]): Factor[] => [
  ...editions.flat(),
  ...(editions.at(-1) ?? []).map(carried),
];

/** Litres to the tonne: DESNZ, GHG Conversion Factors 2025, full set, sheet Fuel properties. */
const LITRES_A_TONNE: Record<string, Decimal> = { lpg: '1887.685', lng: '2210', diesel: '1204', petrol: '1348' };

/** For fuel that is billed by weight where the publisher has a factor only by volume. */
export function byWeight(factor: Factor): Factor[] {
  const litres = LITRES_A_TONNE[factor.activity];
  if (!litres || factor.per !== 'L') return [];
  const litresAKg = divide(litres, 1000);
  const rate = divide(times(factor.rate, litresAKg), 1, 6);
  return [
    {
      ...factor,
      id: `${factor.id}/by-weight`,
      unit: 'kg',
      per: 'kg',
      kgCo2e: rate,
      rate,
      gases: undefined,
      status: 'provisional',
      working: `${litresAKg} L per kg, to six places, on ${factor.working}`,
      caveat:
        `The density is the UK's (DESNZ 2025, Fuel properties). The supplier's may differ. ${factor.caveat ?? ''}`.trim(),
    },
  ];
}

/** The cells of a table that is written with spaces. A dash is a value that the publisher does not give. */
export const rowsOf = <Row extends (string | undefined)[]>(table: string): Row[] =>
  table
    .trim()
    .split('\n')
    .map((row) => row.split(' ').map((cell) => (cell === '-' ? undefined : cell)) as Row);
