// How bills speak of energy: English, French, Spanish, German, Dutch, Italian, Portuguese.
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
  'ton-hour': 'ton hr, ton hrs, ton hour, ton hours, rth, trh',
  m3: 'm3, nm3, sm3, smc, stmc, mc, scm, cbm, cubic metres, cubic meters',
  CCF: 'ccf, hcf, hundred cubic feet, hundreds of cubic feet',
  Mcf: 'mcf, thousand cubic feet, thousands of cubic feet',
  ft3: 'ft3, cuf, cf, cu ft, cubic feet, scf',
  L: 'l, lt, ltr, ltrs, lts, litre, litres, liter, liters, litro, litros, litri',
  kL: 'kl',
  gal: 'gal, gals, gallon, gallons',
  kg: 'kg, kgs, kilos, kilograms',
  t: 'tonne, tonnes, tonnen, toneladas',
  lb: 'lb, lbs',
  klb: 'klb, klbs, mlb, mlbs',
};
export const UNITS = Object.entries(SPELLINGS).map(([unit, spellings]) => ({ unit, terms: terms(spellings) }));
export const ENERGY_UNITS = ['kWh', 'MWh', 'MJ', 'GJ', 'therm', 'MMBtu', 'ton-hour'];
export const GAS_VOLUMES = ['m3', 'ft3', 'CCF', 'Mcf'];
export const OTHER_UNIT = terms(
  'kw, kva, kvar, kvarh, kvah, mesi, month, months, mois, meses, monate, maanden, hours, mm, cm, bar, kpa',
);

export const SUPPLIES: [Activity, Terms][] = [
  [
    'heat',
    terms(
      'district heat*, heat network, heat supply',
      'reseau de chaleur, chauffage urbain',
      'fernwarme*, nahwarme*, warmelieferung',
      'stadswarmte, stadsverwarming, warmte',
      'teleriscaldamento',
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
      'metano',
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
      'elettrica, elettricita, luce',
      'eletrica, eletricidade',
    ),
  ],
];
export const GREENHOUSE_GAS = terms('greenhouse gas', 'gaz a effet', 'gas de efecto', 'gas serra, gas a effetto');
export const WATER = terms(
  'water, wtr, sewer*, swr, wastewater',
  'eau, assainissement',
  'agua, alcantarillado',
  '*wasser*',
  '*water',
  'acqua, idrico, fognatura',
  'esgoto, saneamento',
);
export const GAS_MEASURE = terms(
  'calorific, heating value, heat value, therm*, btu, mprn, mirn, m3, ccf',
  'pcs, pce, coefficient de conversion',
  'poder calorifico, factor de conversion',
  'brennwert, zustandszahl',
  'calorische',
  'smc, pdr, potere calorifico',
  'fator de conversao',
);

/** What only an electricity bill has: its supply-point codes, and measures of power. */
export const ELECTRIC_MEASURE = terms(
  'kw, kva, kvah, kvarh, mpan, nmi, icp, esi id, esiid, off peak, power factor, voltage',
  'pdl, prm, heures creuses',
  'potencia',
  'pod, potenza',
  'cpe',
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
    terms(
      'heating oil',
      'fioul, mazout',
      'gasoleo c, gasoleo calefaccion',
      'heizol*',
      'stookolie, huisbrandolie',
      'gasolio riscaldamento, gasolio da riscaldamento',
    ),
  ],
  [
    'diesel',
    terms(
      'diesel, hsd, derv, ulsd, gasoil, distillate',
      'gazole',
      'gasoleo',
      'dieselkraftstoff',
      'dieselolie',
      'gasolio',
    ),
  ],
  [
    'petrol',
    terms(
      'petrol, gasoline, unleaded, unlead, unld, ulp, octane, motor spirit, ron 95, ron 97, ron91, ron95, ron97',
      'essence, sans plomb, sp95, sp98, sp 95, sp 98',
      'gasolina',
      '*benzin, super e10, super e5',
      'benzine, euro 95',
      'benzina, senza piombo',
    ),
  ],
  ['acetylene', terms('acetylene', 'acetileno', 'acetylen, azetylen', 'acetyleen', 'acetilene')],
  ['argon', terms('argon')],
  ['oxygen', terms('oxygen', 'oxygene', 'oxigeno', 'sauerstoff', 'zuurstof', 'ossigeno', 'oxigenio')],
  ['nitrogen', terms('nitrogen', 'azote', 'nitrogeno', 'stickstoff', 'stikstof', 'azoto', 'nitrogenio')],
  [
    'carbon-dioxide',
    terms(
      'carbon dioxide, co2',
      'dioxyde de carbone',
      'dioxido de carbono',
      'kohlendioxid, kohlensaure',
      'kooldioxide, koolzuur',
      'anidride carbonica',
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
  'fuel, fuels, refrigerant, coal, pellets, filling station, service station, pump no, pump #, nozzle no',
  'carburant, combustible',
  'carburante',
  'kraftstoff, brennstoff, kaltemittel, tankstelle, zapfsaule',
  'brandstof',
  'combustibile',
  'combustivel',
);
/** What a till receipt calls the fuel that it sold. */
export const PRODUCT_LABEL = terms(
  'product, fuel, grade',
  'produit',
  'producto',
  'produkt, sorte',
  'prodotto',
  'produto',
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
  'noleggio, cauzione',
  'aluguel, aluguer',
);
export const FEE = terms(
  'surcharge, levy, fee, duty, excise, tax, freight, handling, delivery charge, discount, rebate',
  'taxe, frais, remise, ticpe',
  'impuesto, recargo, portes, descuento',
  '*zuschlag, *steuer, *abgabe, *gebuhr, *pauschale, rabatt',
  '*toeslag, accijns, *heffing, korting',
  'accisa, imposta, sconto',
  'imposto, taxa, desconto',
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
export const PRICE = terms(
  'price, rate, each, cost',
  'prix, pu, p u',
  'precio',
  '*preis',
  '*prijs, tarief',
  'prezzo*',
  'preco, tarifa',
);

export const DISCOUNT = terms(
  'discount, disc',
  'remise, rem',
  'descuento, dto',
  'rabatt',
  'korting',
  'sconto',
  'desconto',
);

export const EXPORT = terms(
  'feed in, fed in, export, exported, exports, solar credit, solar generation, solar buyback, buyback, excess solar, kwh received, energy received, received from customer, to grid, to the grid',
  'injection, injectee, surplus',
  'excedente*, vertida, exportada',
  '*einspeis*',
  'terug*, injectie',
  'immessa, ceduta',
  'injetada, injectada',
);
/** These name a meter's register for what was fed in only when they stand alone. */
export const EXPORT_ALONE = terms('received, kwh rec, rec kwh, received kwh, exp, kwh exp');
export const ESTIMATED = terms(
  'estimated, estimate, est',
  'estime, estimee, estimes, estimation',
  'estimada, estimado',
  'geschatzt*, schatzung, errechnet',
  'geschat*, schatting, berekend',
  'stimata, stimato, stimati',
);
export const ESTIMATED_BILL = terms(
  'estimated bill, bill estimated, estimated invoice, invoice estimated, estimated read, estimated reading, estimated meter read*, estimated usage, estimated account, bill is estimated, bill is an estimate, read type estimate*, reading type estimate*, we have estimated',
  'facture estimee, consommation estimee, index estime',
  'lectura estimada, factura estimada',
  'verbrauch geschatzt, verbrauch wurde geschatzt, zahlerstand geschatzt',
  'geschatte meterstand*, verbruik is geschat',
  'lettura stimata, consumo stimato, bolletta di acconto',
  'leitura estimada, consumo estimado, faturado pela media',
);
