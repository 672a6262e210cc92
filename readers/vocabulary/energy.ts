// How bills speak of energy: English, French, Spanish, German, Dutch.
import type { Activity } from '../../domain/meters/activity.ts';
import { type Terms, terms } from './terms.ts';

/** Each unit as the ledger knows it, and as bills spell it once folded. */
const SPELLINGS = {
  kWh: 'kwh, kwhs, kwhr, kilowatt hours, kilowatt hour, kilowatthours, kilowattstunden',
  MWh: 'mwh',
  MJ: 'mj, megajoules',
  GJ: 'gj, gigajoules',
  therm: 'therm, therms, thm, thms',
  MMBtu: 'mmbtu, dth, dekatherms, dekatherm',
  m3: 'm3, nm3, sm3, cbm, cubic metres, cubic meters',
  ft3: 'ft3, cuf, cf, cu ft, cubic feet, scf',
  CCF: 'ccf, hcf',
  Mcf: 'mcf',
  L: 'l, lt, ltr, ltrs, lts, litre, litres, liter, liters, litro, litros',
  kL: 'kl',
  gal: 'gal, gals, gallon, gallons',
  kg: 'kg, kgs, kilos, kilograms',
  t: 'tonne, tonnes, tonnen, toneladas',
  lb: 'lb, lbs',
  klb: 'klb, klbs, mlb, mlbs',
};
export const UNITS = Object.entries(SPELLINGS).map(([unit, spellings]) => ({ unit, terms: terms(spellings) }));
export const ENERGY_UNITS = ['kWh', 'MWh', 'MJ', 'GJ', 'therm', 'MMBtu'];
export const GAS_VOLUMES = ['m3', 'ft3', 'CCF', 'Mcf'];
export const OTHER_UNIT = terms(
  'kw, kva, kvar, kvarh, kvah, month, months, mois, meses, monate, maanden, hours, mm, cm, bar, kpa',
);

export const SUPPLIES: [Activity, Terms][] = [
  [
    'heat',
    terms(
      'district heat*, heat network, heat supply',
      'reseau de chaleur, chauffage urbain',
      'fernwarme*, nahwarme*, warmelieferung',
      'stadswarmte, stadsverwarming, warmte',
    ),
  ],
  ['steam', terms('steam', 'vapeur', 'vapor', 'dampf*', 'stoom')],
  ['cooling', terms('district cooling, chilled water', 'reseau de froid', 'fernkalte')],
  [
    'natural-gas',
    terms(
      'gas',
      'gaz',
      'erdgas*, gasverbrauch, gasrechnung, gaszahler, gaslieferung',
      'aardgas, gasverbruik, gaslevering, naturgas',
    ),
  ],
  [
    'electricity',
    terms(
      'electric, electricity, elec',
      'electricite',
      'electricidad, electrica, luz',
      '*strom*, wirkarbeit',
      'elektriciteit*, *stroom, elektra',
    ),
  ],
];
export const WATER = terms(
  'water, sewer*, wastewater',
  'eau, assainissement',
  'agua, alcantarillado',
  '*wasser*',
  '*water',
);
export const GAS_MEASURE = terms(
  'calorific, heating value, heat value, therm*, btu, mprn, mirn, m3, ccf',
  'pcs, pce, coefficient de conversion',
  'poder calorifico, factor de conversion',
  'brennwert, zustandszahl',
  'calorische',
);

/** Delivered goods. The one named first in a description is meant: "nitrogen, oxygen free". */
export const PRODUCTS: [Activity, Terms][] = [
  [
    'lpg',
    terms(
      'lpg, lp gas, propane, butane, autogas',
      'gpl',
      'glp, propano, butano',
      'flussiggas, propan, propangas, treibgas',
      'propaan, butaan',
    ),
  ],
  ['lng', terms('lng, liquefied natural gas', 'gnl')],
  [
    'heating-oil',
    terms('heating oil', 'fioul, mazout', 'gasoleo c, gasoleo calefaccion', 'heizol*', 'stookolie, huisbrandolie'),
  ],
  ['diesel', terms('diesel, derv, ulsd, gasoil, distillate', 'gazole', 'gasoleo', 'dieselkraftstoff', 'dieselolie')],
  [
    'petrol',
    terms(
      'petrol, gasoline, unleaded, ulp',
      'essence, sans plomb',
      'gasolina',
      '*benzin, super e10, super e5',
      'benzine, euro 95',
    ),
  ],
  ['acetylene', terms('acetylene', 'acetileno', 'acetylen, azetylen', 'acetyleen')],
  ['argon', terms('argon')],
  ['oxygen', terms('oxygen', 'oxygene', 'oxigeno', 'sauerstoff', 'zuurstof')],
  ['nitrogen', terms('nitrogen', 'azote', 'nitrogeno', 'stickstoff', 'stikstof')],
  [
    'carbon-dioxide',
    terms(
      'carbon dioxide, co2',
      'dioxyde de carbone',
      'dioxido de carbono',
      'kohlendioxid, kohlensaure',
      'kooldioxide, koolzuur',
    ),
  ],
];
export const MIXTURE = terms(
  'shielding gas, welding mix*, argon co2, co2 in argon, argon mix*',
  'gaz de protection',
  'gas de proteccion',
  'schutzgas, mischgas',
  'menggas, beschermgas',
);
export const REFRIGERANT = /(?<![^ ])r ?(22|23|32|134a|290|[45]\d\d[a-f]?|1234[a-z]{2})(?![^ ])/;
export const FUEL = terms(
  'fuel, fuels, refrigerant, coal, pellets',
  'carburant, combustible',
  'carburante',
  'kraftstoff, brennstoff, kaltemittel',
  'brandstof',
);
export const EQUIPMENT = terms(
  'regulator, hose, torch, nozzle, valve, trolley, flowmeter, arrestor, gauge, filter, adaptor, adapter, kit, additive, exhaust fluid, adblue, car wash, toll, parking',
  'detendeur, tuyau, lavage, peage',
  'regulador, manguera, lavado',
  'druckminderer, schlauch, *wasche, maut',
  'reduceerventiel, slang, wasstraat',
);
export const RENTAL = terms(
  'rent, rental, hire, lease, demurrage, deposit, closing balance, opening balance, cylinder service charge, holding',
  'location, consigne',
  'alquiler, fianza',
  '*miete, *pfand',
  '*huur, statiegeld',
);
export const FEE = terms(
  'surcharge, levy, fee, duty, excise, tax, freight, handling, delivery charge, discount, rebate',
  'taxe, frais, remise, ticpe',
  'impuesto, recargo, portes, descuento',
  '*zuschlag, *steuer, *abgabe, *gebuhr, *pauschale, rabatt',
  '*toeslag, accijns, *heffing, korting',
);
export const INCLUDED = terms(
  'paid, incl*, inc, excl*, ex, free',
  'compris*, hors',
  'incluido*, sin',
  'inkl, zzgl, ohne',
  'inclusief',
);
export const NOT_DELIVERED = terms(
  'ordered, ord, order, returned, ret, returns, empty, empties, back order, invoiced',
  'commande, commandee, vides, retour',
  'pedido, pedida, vacias, devueltas',
  'bestellt, leergut, zuruck',
  'besteld, leeg',
);
export const SIZE = terms(
  'size, content, contents, capacity, volume',
  'contenance, capacite',
  'capacidad, contenido',
  'inhalt, grosse',
  'inhoud',
);
export const PRICE = terms('price, rate, each, cost', 'prix, pu, p u', 'precio', '*preis', '*prijs, tarief');

export const DISCOUNT = terms('discount, disc', 'remise, rem', 'descuento, dto', 'rabatt', 'korting');

export const USAGE = terms(
  'usage, used, use, consumption, consumed, total delivered, units, billed',
  'consommation, consommations, conso, consomme',
  'consumo, consumida',
  '*verbrauch, *verbrauchs*',
  '*verbruik',
);
/** Figures that stand beside the consumption and are not it. */
export const ASIDE = terms(
  'average, avg, daily, per day, last year, previous year, prior year, year ago, last month, last bill, previous bill, previous period, same time, same period, annual*, yearly, year to date, ytd, 12 months, forecast, projected, typical, neighbo*, compar*, allowance, baseline allowance, highest, equals, emissions',
  'moyen*, annuel*, par jour, annee precedente, an dernier, previsionnel*',
  'medio, media, promedio, diario, anual, ultimo ano, ano anterior, acumulado',
  'durchschnitt*, vorjahr*, *prognose, vergleich*, pro tag, voraussichtlich*, vorperiode',
  'gemiddeld*, vorig jaar, per dag, verwacht*, standaardjaarverbruik',
);
export const HISTORY = terms(
  'history',
  'historique, evolution',
  'historial, historico, evolucion',
  '*historie, *verlauf',
  '*geschiedenis',
);
export const NOT_ENERGY = terms(
  'demand, reactive, kw, kva, kvar, kvarh, rkva',
  'puissance',
  'potencia, reactiva',
  'blind*, leistung',
  'vermogen',
);
export const THRESHOLD = terms(
  'first, next, above, over, up to, under, below, than',
  'jusqu a',
  'primeros, hasta',
  'ersten, uber',
  'eerste, boven, t m',
);
export const EXPORT = terms(
  'feed in, fed in, export, exported, exports, solar credit, solar generation, solar buyback, buyback, kwh received, energy received, received from customer, sent to grid',
  'injection, injectee, surplus',
  'excedente*, vertida, exportada',
  '*einspeis*',
  'terug*, injectie',
);
export const READING = terms(
  'read, reads, reading, readings, rdg',
  'index, releve, releves',
  'lectura, lecturas',
  '*stand, *stande, ablesung',
  '*standen',
);
/** These name a reading only when they stand alone. */
export const READING_ALONE = terms(
  'previous, present, current, prior, opening, closing, start, end, last, this, estimated',
  'ancien, nouveau',
  'anterior, actual',
  'alt, neu',
  'begin, eind',
);
export const MULTIPLIER = terms(
  'multiplier, mult, multi, multi plier, constant, factor',
  'coefficient, coef',
  'multiplicador, constante',
  '*faktor',
  '*factor',
);
export const ESTIMATED = terms(
  'estimated, estimate, est',
  'estime, estimee, estimes, estimation',
  'estimada, estimado',
  'geschatzt*, schatzung, errechnet',
  'geschat*, schatting, berekend',
);
export const ACTUAL = terms(
  'actual, act, customer, smart',
  'reel, reelle, releves',
  'real',
  'abgelesen, ablesung',
  'opgenomen, werkelijk*',
);
export const ESTIMATED_BILL = terms(
  'estimated bill, estimated read, estimated reading, estimated meter read*, estimated usage, estimated account, bill is estimated, bill is an estimate, read type estimate*, reading type estimate*, we have estimated',
  'facture estimee, consommation estimee, index estime',
  'lectura estimada, factura estimada',
  'verbrauch geschatzt, verbrauch wurde geschatzt, zahlerstand geschatzt',
  'geschatte meterstand*, verbruik is geschat',
);
export const CONDITIONAL = terms('if, when, may, avoid, means, not', 'si', 'wenn, falls', 'als, indien');
export const STANDING = terms(
  'standing, supply charge, service charge, daily, fixed, subscription',
  'abonnement',
  'potencia, alquiler',
  'grundpreis',
  'vastrecht, vaste',
);

/** Charges that price energy which another line has already counted. */
export const LEVY = terms(
  'tax, levy, surcharge, duty, rider, adjustment, discount, rebate, certificate*, green*, renewable, loss, losses, environmental, market, network, distribution, transmission, credit, capacity, balancing, imbalance, obligation, ancillary, use of system, duos, tnuos, bsuos, rcrc, aahedc, cfd',
  'taxe, contribution, accise, acheminement, capacite',
  'impuesto, peaje, cargos',
  '*steuer, *umlage, *abgabe, *entgelt, *aufschlag',
  '*belasting, opslag, *heffing, systeemdiensten',
  '*skatt, *afgift',
);
/** Times of use. Longer names come first, as "off peak" holds "peak". */
export const BANDS = [
  terms('super off peak'),
  terms('off peak, offpeak, night', 'heures creuses, hc', 'valle', 'nt, niedertarif', 'dal, daltarief, laag'),
  terms('shoulder, mid peak, part peak, low peak', 'llano'),
  terms('weekend'),
  terms('controlled load, dedicated circuit'),
  terms(
    'peak, day rate, day units, daytime',
    'heures pleines, hp',
    'punta',
    'ht, hochtarif',
    'normaal, normaaltarief, piek, hoog',
  ),
];
export const TIER = terms(
  'tier, step, block, rate, band, period',
  'tranche',
  'tramo, periodo, bloque',
  'stufe, zone, tarif',
  'schijf, staffel',
);
