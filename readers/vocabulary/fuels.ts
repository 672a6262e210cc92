// How bills and fuel cards name the fuels that are easily taken for plain diesel, petrol, heating oil or gas.
import type { Activity } from '../../domain/meters/activity.ts';
import { type Terms, terms } from './terms.ts';

/** The first that fits is meant, so "No. 2 fuel oil" is heating oil and "HVO diesel" is HVO. */
const FUELS: [Activity, Terms][] = [
  ['hvo', terms('hvo, hvo100, renewable diesel, hydrotreated vegetable oil, xtl, r99, rd99')],
  ['biodiesel', terms('biodiesel, bio diesel, b100, b 100')],
  ['ethanol', terms('ethanol, bioethanol, e100', 'etanol, bioetanol')],
  [
    'jet-fuel',
    terms(
      'jet fuel, jet a, jet a1, avtur, aviation turbine, aviation kerosene',
      'carbureacteur',
      'flugturbinenkraftstoff',
    ),
  ],
  ['aviation-gasoline', terms('avgas, aviation gasoline, aviation spirit', 'flugbenzin')],
  [
    'fuel-oil',
    terms(
      'heavy fuel oil, heavy oil, residual oil, hfo 180, hfo 380, vlsfo, bunker fuel',
      'fioul lourd',
      'schwerol, heizol s, heizol schwer',
      'zware stookolie',
    ),
  ],
  ['heating-oil', terms('(no|#) ?[12] fuel oil, fuel oil (no|#) ?[12], fuel oil domestique')],
  ['fuel-oil', terms('fuel oil', 'fueloleo')],
  [
    'gas-oil',
    // As one word it is road diesel in French and Spanish, so this gap may not be lost.
    terms(
      'gas[ ]oil, red diesel, marine gasoil, red gasoil, mgo',
      'gnr, gazole non routier',
      'gasoleo b',
      'rode diesel',
    ),
  ],
  ['kerosene', terms('kerosene, kero, burning oil', 'queroseno')],
  ['cng', terms('cng, compressed natural gas', 'gnc, gnv')],
  [
    'wood-pellets',
    terms('wood pellet*, biomass pellet*', 'granules de bois', 'pellets de madera', 'holzpellet*', 'houtpellet*'),
  ],
  [
    'wood-chips',
    terms('wood chip*, woodchip*', 'plaquettes forestieres', 'astillas', '*hackschnitzel', 'houtsnippers'),
  ],
  ['wood-logs', terms('firewood, wood logs', 'bois de chauffage', 'lena', 'brennholz, scheitholz', 'brandhout')],
  ['coking-coal', terms('coking coal', 'kokskohle')],
  ['petroleum-coke', terms('petroleum coke, petcoke', 'petrolkoks')],
  ['coal', terms('coal, anthracite', 'charbon', 'hulla', 'steinkohle', 'steenkool')],
];

const BLEND = /(?<![^ ])(b|e|hvo)([1-9]\d?)(?![^ ])/;
/** A bare "B20" may be a part's number or a size of cylinder, so a blend needs a fuel's name beside it, or nothing. */
const BESIDE_BLEND = {
  b: terms('*diesel*, gazole, gasoleo, derv, ulsd, blend'),
  e: terms('petrol, gasoline, unleaded, ulp, *ethanol, etanol, flex*, fuel, essence, gasolina, super, *benzin*, blend'),
};
/** Up to these shares it is the ordinary fuel of the forecourt. */
const ORDINARY = { b: 7, e: 10 };

function blendIn(words: string): Activity | undefined {
  const [whole, kind, percent] = BLEND.exec(words) ?? [];
  if (!kind) return undefined;
  if (kind !== 'b' && kind !== 'e') return `diesel-hvo${percent}`;
  if (whole !== words && !BESIDE_BLEND[kind].in(words)) return undefined;
  const fossil = kind === 'b' ? 'diesel' : 'petrol';
  return Number(percent) > ORDINARY[kind] ? `${fossil}-${kind}${percent}` : fossil;
}

/** The blend or less usual fuel that folded words name. */
export const particularFuelIn = (words: string): Activity | undefined =>
  blendIn(words) ?? FUELS.find(([, names]) => names.in(words))?.[0];
