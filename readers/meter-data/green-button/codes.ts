// The code lists of ESPI (NAESB REQ.21), whole. A code that is in none of them is asked about.

/** Takes each meaning with the codes that have it. */
function list<Meaning extends string>(codes: Record<Meaning, string>): (code?: string) => Meaning | undefined {
  const meanings = new Map(
    (Object.entries(codes) as [Meaning, string][]).flatMap(([meaning, some]) =>
      some.split(' ').map((code) => [code, meaning] as const),
    ),
  );
  return (code = '0') => meanings.get(code);
}

export const unitOf = list({
  Wh: '72',
  therm: '169',
  Btu: '132',
  J: '31',
  m3: '42 166 167',
  ft3: '119 120 121',
  L: '134 156 157',
  'US gal': '128',
  'UK gal': '130',
  g: '3',
});

export const otherUnitOf = list({
  W: '38',
  VA: '61',
  VAr: '63',
  VAh: '71',
  VArh: '73',
  V: '29',
  A: '5',
  'power factor': '65 153',
  money: '80',
  temperature: '6 23',
  pressure: '39 140 141 142 155',
  'rates of flow': '45 82 122 123 124 125 126 127 129 131 133 137 138 139',
  'other measurements':
    '2 4 7 8 9 10 11 21 22 24 25 26 27 28 30 32 33 34 35 36 37 41 43 44 46 47 48 49 50 51 53 54 66 67 68 69 70 74 75 76 77 78 79 81 100 101 102 103 104 105 106 107 108 109 111 113 114 115 116 117 118 143 144 145 146 147 148 149 150 151 152 154 158 159 160 161 162 163 164 165 168',
});

export const commodityOf = list({
  unstated: '0',
  electricity: '1 2 26',
  'natural-gas': '7',
  lpg: '8',
  steam: '10',
  heat: '12',
  cooling: '13',
  water: '9 11 14',
  'other commodities': '3 4 5 6 15 16 17 18 19 20 21 22 23 24 25',
});

export const serviceOf = list({
  electricity: '0',
  'natural-gas': '1',
  heat: '4',
  water: '2 6',
  'other commodities': '3 5 7 8 9',
});

export const accumulationOf = list({ use: '0 4', register: '1 2 3 9 13 14', 'spot values': '6 10 12' });

export const qualifierOf = list({
  use: '0 12 26',
  averages: '2',
  maxima: '8 16 23 24 25',
  minima: '9 17',
  'thresholds and nominal values': '4 5 7 11',
});

/** Quadrants 1 and 4 together are all that is taken, and 2 and 3 all that is fed in. */
export const flowOf = list({
  net: '0 4',
  consumed: '1 8',
  'fed-in': '10 19',
  'both directions added together': '20 21',
  'single quadrants': '2 3 5 7 9 11 12 13 14 15 16 17 18',
});

/** Any other kind is no amount of energy or volume, and so contradicts a unit that is. */
export const kindOf = list({ use: '0 12 58', losses: '31 32 48' });

export const phaseOf = list({
  all: '0 224 225 768 769 784',
  A: '128 129',
  B: '64 65',
  C: '32 33',
  AB: '132 193',
  AC: '41 96',
  BC: '66 97',
  S1: '512 528',
  S2: '256 272',
  'neutral and reference circuits': '16 17 40 72 136',
});

/** Valid, raw, validated, verified or of revenue quality. All others were edited, worked out or put in question. */
const MEASURED = ['0', '14', '17', '18', '19'];
export const isEstimated = (quality = '0'): boolean => !MEASURED.includes(quality);
