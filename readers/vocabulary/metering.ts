// How bills speak of readings, consumption and the lines that price it, in the languages of energy.ts.
import { terms } from './terms.ts';

export const USAGE = terms(
  'usage, used, use, consumption, consumed, total delivered, units, billed',
  'consommation, consommations, conso, consomme',
  'consumo, consumida',
  '*verbrauch, *verbrauchs*',
  '*verbruik',
  'consumi',
);
/** Figures that stand beside the consumption and are not it. */
export const ASIDE = terms(
  'average, avg, daily, per day, last year, previous year, prior year, year ago, last month, last bill, previous bill, previous period, same time, same period, annual*, yearly, year to date, ytd, 12 months, forecast, projected, typical, neighbo*, compar*, allowance, baseline allowance, highest, equals, emissions, bank, banked',
  'moyen*, annuel*, par jour, annee precedente, an dernier, previsionnel*',
  'medio, media, promedio, diario, anual, ultimo ano, ano anterior, acumulado',
  'durchschnitt*, vorjahr*, *prognose, vergleich*, pro tag, voraussichtlich*, vorperiode, seit jahresbeginn',
  'gemiddeld*, vorig jaar, per dag, verwacht*, standaardjaarverbruik',
  'annuo, annua, annui, giornaliero, da inizio fornitura, ultimi, anno precedente',
  'saldo, acumulada',
);
/** Energy that an earlier bill counted, or that is yet to be used. */
export const OF_ANOTHER_BILL = terms(
  'previously billed, already billed, less estimated, reversal, reversed, cancelled, we expect, expected, forecast, projected',
  'deja factur*, regularisation, annulation',
  'ya facturad*, regularizacion',
  'bereits abgerechnet, bereits berechnet, storno, voraussichtlich*',
  'reeds gefactureerd, al gefactureerd',
  'gia fatturat*, storno, stornat*, restituzione, ricalcol*',
  'ja faturad*, estorno, acerto',
);
export const HISTORY = terms(
  'history, usage profile, annual usage, annual electric usage, annual gas usage',
  'historique, evolution',
  'historial, historico, evolucion',
  '*historie, *verlauf',
  '*geschiedenis',
  'storico, andamento',
);
export const NOT_ENERGY = terms(
  'demand, reactive, kw, kva, kvar, kvarh, kvah, rkva',
  'puissance',
  'potencia, reactiva',
  'blind*, leistung',
  'vermogen',
  'potenza, reattiva',
  'demanda, reativa',
);
/** Some bills price it by the kWh. */
export const REACTIVE = terms('reactive', 'reactiva', 'blind*', 'reattiva', 'reativa, reativo, ufer');
export const THRESHOLD = terms(
  'first, next, above, over, up to, under, below, than',
  'jusqu a',
  'primeros, hasta',
  'ersten, uber',
  'eerste, boven, t m',
  'entro, oltre, fino a',
  'ate, acima de',
);
export const READING = terms(
  'read, reads, reading, readings, rdg, reading date',
  'index, releve, releves',
  'lectura, lecturas',
  '*stand, *stande, ablesung',
  '*standen',
  'lettura, letture',
  'leitura, leituras',
);
/** What follows is a reading, and not the meter's number. */
export const WAS_READ = terms(
  'read your meter, read the meter',
  'releve compteur, index compteur',
  'lectura contador',
  'lettura contatore',
);
/** These name a reading only when they stand alone. */
export const READING_ALONE = terms(
  'previous, present, past, prev, pres, curr, current, prior, opening, closing, start, end, last, this, estimated',
  'ancien, nouveau',
  'anterior, actual',
  'alt, neu',
  'begin, eind',
  'precedente, attuale',
  'atual',
);
export const MULTIPLIER = terms(
  'multiplier, mult, multi, multi plier, mf, constant, factor',
  'coefficient, coef',
  'multiplicador, constante',
  '*faktor',
  '*factor',
  'costante, coefficiente',
  'fator, multiplicacao',
);
export const ACTUAL = terms(
  'actual, act, customer, smart',
  'reel, reelle, releves',
  'real',
  'abgelesen, ablesung',
  'opgenomen, werkelijk*',
  'rilevata, rilevato, rilevati, reale, effettiva, autolettura',
  'lida',
);
export const CONDITIONAL = terms(
  'if, when, may, avoid, means, not',
  'si',
  'wenn, falls',
  'als, indien',
  'se, quando, esempio',
);
export const STANDING = terms(
  'standing, supply charge, service charge, daily, fixed, subscription',
  'abonnement',
  'potencia, alquiler',
  'grundpreis',
  'vastrecht, vaste',
  'quota fissa',
);

/** Charges that price energy which another line has already counted. */
export const LEVY = terms(
  'tax, levy, surcharge, duty, rider, adjustment, adj, discount, rebate, certificate*, green*, renewable, loss, losses, environmental, market, network, distribution, transmission, credit, capacity, balancing, imbalance, obligation, ancillary, use of system, duos, tnuos, bsuos, rcrc, aahedc, cfd',
  'taxe, contribution, accise, acheminement, capacite',
  'impuesto, peaje, cargos',
  '*steuer, *umlage, *abgabe, *entgelt, *aufschlag',
  '*belasting, opslag, *heffing, systeemdiensten',
  '*skatt, *afgift',
  'accisa, imposta, oneri, trasporto, perdite, dispacciamento',
  'imposto, bandeira, compensada, tusd',
);
/** Times of use. Longer names come first, as "off peak" holds "peak". */
export const BANDS = [
  terms('super off peak'),
  terms(
    'off peak, offpeak, night',
    'heures creuses, hc',
    'valle',
    'nt, niedertarif',
    'dal, daltarief, laag',
    'f3',
    'fora ponta, fora de ponta, vazio',
  ),
  terms('shoulder, mid peak, part peak, low peak, intermed*', 'llano', 'f2, f23', 'cheias'),
  terms('weekend'),
  terms('critical peak', 'pointe'),
  terms('controlled load, dedicated circuit'),
  terms(
    'peak, tou, day rate, day units, daytime',
    'heures pleines, hp',
    'punta',
    'ht, hochtarif',
    'normaal, normaaltarief, piek, hoog',
    'f1',
    'ponta',
  ),
];
export const TIER = terms(
  'tier, step, block, rate, band, period',
  'tranche',
  'tramo, periodo, bloque',
  'stufe, zone, tarif',
  'schijf, staffel',
  'scaglione, fascia',
  'escalao, faixa',
);

export const VOLUME = terms(
  'volume, vol, quantity, qty',
  'quantite',
  'cantidad, volumen',
  'menge',
  'aantal',
  'quantita',
  'quantidade, qtd',
);
export const GREEN_POWER = terms(
  'greenpower, green power, green electricity, renewable electricity',
  'electricite verte',
  'electricidad verde, energia verde',
  'okostrom, grunstrom',
  'groene stroom',
);
/** Words of an advertisement, which says what could be bought and not what was. */
export const OFFER = terms(
  'switch*, choose, join, upgrade, ask, visit, call, up to, available, option*, offer*, sign up, mix, average',
  'choisissez, passez, offre',
  'elige, oferta',
  'wechsel*, *mix',
  'kies, overstappen',
  'scegli, passa, offerta',
);

export const OF_A_SUPPLY = terms('supply, account, details, meter, bill, piped, mains');
