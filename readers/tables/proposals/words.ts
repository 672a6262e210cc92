// What headings and values tend to mean, in English and the main languages of European utilities.

import { type Activity, parseActivity } from '../../../domain/meters/activity.ts';
import { conversionOf } from '../../../domain/shared/units.ts';
import { particularFuelIn } from '../../vocabulary/fuels.ts';

/** "ReadDatetime" and "Zählerstand (kWh)" as "read datetime" and "zahlerstand kwh". */
export const wordsOf = (text: string): string =>
  text
    .replace(/[kMG]Wh|kVArh?|kVAh?|kW|kBtu|MMBtu/g, (unit) => ` ${unit.toLowerCase()} `)
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[æøłß]/g, (letter) => ({ æ: 'ae', ø: 'o', ł: 'l' })[letter] ?? 'ss')
    .replace(/[^\p{L}\p{N}%$€£#]+/gu, ' ')
    .trim();

const any = (words: string): RegExp =>
  new RegExp(`(?:^| )(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ?')})(?= |$)`);

const WORDS = {
  quantity:
    any(String.raw`usage use used consum\w* conso quantity qty quantite volumen? energy energie energia \w*verbruik\w* \w*verbrauch\w* menge hoeveelheid
    \w*forbru\w* forbrukning kulutus cantidad quantita import\w* afname \w*bezug bezogen levering delivered
    maengde maara spotreba odber zuzycie pobor prelev\w*`),
  imported: any(String.raw`import\w* from_grid grid_(use|usage|consumption|suppl\w*) ^grid_(to|(electricity_)?[km]?wh$)
    purchased bought inflow \w*bezug bezogen afname`),
  band: any(
    String.raw`\w*peak shoulder day night evening weekend weekday [ptfle]_?\d ht nt hp hc normaal dal piek punta llano valle \w*tari[ef]+ rate tier
    low high laag hoog standard general\w* controlled\w* heures_(pleines|creuses) ponta cheias? vazio dag nacht tag`,
  ),
  value: any(String.raw`\w*value valeur waarde \w*wert valor valore units amount total`),
  money:
    any(String.raw`\w*costs? price\w* \w*preis prix prijs precio prezzo \w*kosten kostnad cout charges charge_amount (standing|supply|service|fixed|energy|demand|total|kwh|kw|delivery|gas|electric\w*)_charge tax vat gst fees? discount rebate paid spend\w* expen[sd]\w* balance debit bedrag betrag montant importe importo
    usd eur euro gbp aud cad nzd chf sek nok dkk pence cents dollars ppl \S*[$€£]\S*`),
  emissions: any(String.raw`\w*co_?2\w* carbon emissions? ghg \w*cde ch4 n2o`),
  intensity: any(
    String.raw`\S*% percent\w* pct per pro intensity eui \w*factor ratio share fuel_economy mpg efficiency calorific caloric cv coefficient score rating`,
  ),
  average: any('avg average mean median moyenne gemiddeld\\w* durchschnitt\\w*'),
  notional:
    any(String.raw`budget\w* target\w* forecast\w* baseline benchmark\w* predicted expected planned goal savings? saved avoided variance variation change reduction
    eac aq annuali[sz]ed estimated_annual contracted (rolling|trailing)_(12\w*|twelve|year|annual|total) ttm ltm normali[sz]ed weather source_energy primary_energy (last|prior|previous)_(year|month) py ly typical (good|best)_practice vorjahr\w* similar neighbou?r\w*`),
  electrical: any(
    String.raw`peak_((power|demand|load)_)?[km]?w peak_power$ max\w* minimum ^min kvarh? kvah? reactive? reactiva blind\w* voltage volts? amps? frequency`,
  ),
  surroundings: any(
    String.raw`odo\w* mileage miles km kilomet\w* distance temp\w* humidity capacity system_charge latitude longitude hdd cdd degree_days area sq\w* gfa m2 ft2 occupan\w* fte headcount phone zip postal`,
  ),
  count: any(
    'date ref reference id no nr num number # code days year month hour hours period min minutes duration count rank charge',
  ),
  demand: any('demand'),
  ofWhich: any('of_which thereof davon waarvan dont idle idling recs regos certificates?'),
  unsupplied: any(
    String.raw`ordered requested bestellt loss(es)? stock inventory dip ullage tank_(level|size) \w*bestand`,
  ),
  whole: any('main mains incomer incoming whole entire hauptzahler hoofdmeter'),
  remark: any(String.raw`notes? comments? remarks? memo bemerkung\w* opmerking\w* commentaires? observa\w*`),
  heating: any(String.raw`(flow|return|supply)_temp\w* vorlauf\w* rucklauf\w* heat_meter \w*warme\w*`),
  green: any(String.raw`renewable\w* green certified`),
  water: any(String.raw`water\w* wasser\w* eau sewer\w* irrigation`),
  power: any(String.raw`power \w*leistung puissance vermogen potencia potenza`),
  cumulative: any(
    String.raw`cumul\w* accumulated ytd mtd (year|month|usage|use|consumption|energy|total|kwh)_to_date running_total lifetime \w*zahlerstand meterstand meter_reading`,
  ),
  onSite: any(String.raw`\w*auto_?cons\w* self_consum\w* eigenverbrauch battery heat_(output|generated|produced)`),
  ours: any(
    String.raw`tenan\w* our your ihre?r? uw votre apportioned allocated recharge\w* share mieter\w* huurder\w*`,
  ),
  stage: any('billed invoiced metered measured actual estimated adjusted corrected raw gross validated original'),
  overall: any('site_energy combined overall all_fuels'),
  actual: any('^actuals?$'),
  status: any('status state$ statut estado stato result outcome'),
  cancelled: any(
    String.raw`cancel\w* void\w* declin\w* reject\w* denied deleted storn\w* annul\w* anulad\w* geannuleerd abgelehnt refuse\w*`,
  ),
  unsettled: any(
    String.raw`pending provisional draft hold held disputed? revers\w* refund\w* duplicate\w* failed unposted superseded pre_?auth\w* not non offen ausstehend attente pendiente`,
  ),
  settled: any(
    String.raw`posted approved complete\w* settled paid unpaid invoiced billed cleared processed final\w* ok valid\w* accepted confirmed delivered success\w* active closed actual estimated? gebucht abgerechnet factur\w*`,
  ),
  kind: any(
    '^((trans(action)?|txn|record|row|entry|line|bill|invoice|doc(ument)?|movement|event|data)_)?(type|kind|action|operation)$ ^(buchungs|beleg)art$',
  ),
  ordinary: any(
    String.raw`purchase\w* sales? invoice bill\w* original regular normal standard detail fuel\w* fill\w* refill top_?up add(ed)? recharge\w* deliver\w* issue\w* debit charge read\w* monthly periodic cycle credit rechnung`,
  ),
  indirect: any(String.raw`scope_3 well_to_tank wtt t_d_loss\w* transmission_(and_)?distribution_loss\w* commuting`),
  name: any('name names address id description category entity naam nom nombre'),
  depot: any('depot depots yard base cost_cent(re|er)'),
  quarter: any('quarter qtr quartal kwartaal trimestre'),
  week: any('week woche semaine semana'),
  financial: any('fiscal financial fy academic'),
  rate: any('rate tariff? tarief'),
  reading: any(
    String.raw`read reads readings? index \w*stand\w* register cumul\w* lectura lettura releve totali[sz]er`,
  ),
  previous: any(String.raw`prev\w* prior last opening start begin\w* old vorige ancien alt`),
  fedIn: any(
    String.raw`export\w* fed_in feed_in injecti\w* injecao teruglever\w* teruggeleverd \w*einspeis\w* received returned surplus immess\w* oddan\w* dodavka innmat\w* inmat\w* myynti vertid\w* excedente\w* sent_to_grid to_grid ^reverse$ ^as_kwh$
    (electricity|energy|power|kwh)_sold ^sold_[km]?wh$ outflow_[km]?wh eingespeist\w* rucklieferung ruckspeis\w* uberschuss\w* injectee?s? inyec\w* injetad\w* eksport\w* esportat\w*`,
  ),
  generated: any(
    String.raw`genera(t\w*|da|cion) auto_?cons\w* self_consum\w* eigenverbrauch produ(ced|ction|ctie|ktion|ksjon|zione) solar pv yield ertrag dg genset (chp|electric\w*)_output opwek\w* erzeug\w* battery
    (tages|monats|jahres|gesamt|energie|solar|strom|eigen)(ertrag|erzeugung) opgewekt\w* opbrengst prodott[ai]_[km]?wh energia_prodotta produ(ccion|cida|cao|zida|ite|kcja) (el|strom|sol(ar)?)produktion tuotanto vyroba geracao photovolta\w* fotovolta\w*`,
  ),
  total: any('total totaal gesamt\\w* summe totale sum'),
  net: any('net netto'),
  start: any(
    String.raw`start\w* from begin\w* van vanaf von debut desde inicio inizio dal fra fran alku\w* prev\w* prior opening`,
  ),
  end: any('end\\w* eind\\w* to until through thru till tot bis fin hasta fim fine til loppu\\w* closing'),
  sideDate: any(
    String.raw`post(ed|ing) due paid payment invoice statement issued? created entered printed process\w* settle\w* built construct\w* install\w* generat(ed|ion) download\w* exported extract\w* submi\w* run model revenue next expir\w* updated? modified bill(ed|ing)?_date`,
  ),
  revision: any('revision rev version last_modified modified updated?(_at)? last_updated?'),
  days: any('days dagen tage jours dias'),
  date: any(String.raw`date\w* \w*datum day dag tag jour fecha data dato`),
  month: any('month mois maand monat mes mese period periode'),
  year: any('year yr fy annee jaar jahr ano anno'),
  hour: any('hour hr he uur stunde heure hora ora period interval time'),
  supplyPoint: any(
    'mpan\\w* mprn? nmi mirn icp ean prm pdl pce pod pdr unidade_consumidora cups cpe esi_?id malo marktlokation zahlpunkt\\w* malepunkt\\w* mittauspiste\\w* anlaggning\\w* (supply|service|metering|usage|delivery)_point',
  ),
  meter: any('meters? meter(id|no|number|nummer|name) compteur zahler(nummer)? contador msn serial'),
  serial: any('serial msn meter_(no|nr|number|id) meternummer zahlernummer'),
  notName: any('type kind class status read readings? size multiplier date time address role units?'),
  account: any('account acct konto compte contrat klantnummer kundennummer customer_(no|number|id)'),
  site: any('site building property facility premises? location development school store branch standort locatie'),
  supplier: any('supplier vendor retailer provider utility_(name|company) fournisseur leverancier lieferant'),
  transaction: any('(transaction|trans|txn|tran)_(id|no|nr|num|number|ref\\w*|#)'),
  invoice: any(
    '(invoice|bill|receipt|docket|voucher|ticket|delivery_note|slip)_(id|no|nr|num|number|ref\\w*|#) invoice$ ^(docket|receipt|voucher|ticket|delivery_note)$ rechnungsnummer factuurnummer belegn\\w* lieferschein\\w* bonnummer',
  ),
  line: any('line_(no|nr|num|number|id|#) ^line$ seq\\w* item_(no|number)'),
  vehicle: any(
    'vehicle asset card registration reg rego plate driver carte immatriculation tarjeta matricula carta targa kartennummer kennzeichen kenteken',
  ),
  product: any(
    'produ[ck]to? produit prodotto warenart artikel brandstof carburant refrigerant fuel commodity type service utility grade item description source energy resource',
  ),
  unit: any('unit units uom unite eenheid einheit unidad unita enhet measure'),
  quality: any(
    String.raw`estimat\w* geschat geschatzt quality read(ing)?_type status validation\w* validatie\w* flag qualite qualification kvalitet laatu ableseart metodo\w* notes? comments? remarks? actual`,
  ),
  multiplier: any('multiplier mult constant ct_ratio meter_factor wandlerfaktor'),
  channel: any('register channel tariff? tarief rate tou band period suffix type description direction'),
} as const;

export type Meaning = keyof typeof WORDS;
export const says = (text: string, meaning: Meaning): boolean => WORDS[meaning].test(wordsOf(text));

/** A name for the sum or the mean of other rows. "Total Fitness" and "Total diesel" are not. */
export const isTotalName = (text: string): boolean =>
  /^((grand|sub) ?)?(totals?|sum|totaal|summe|gesamt|totale|combined|overall|(monthly )?average|mean|median|maximum|minimum|cumulative|ytd|year to date|all)( (of )?(all|energy|use|usage|consumption|sites|buildings|meters|fuels|sources|facilities|properties|campus|year|kwh|\d{4}))*$|. ((sub ?)?totals?|summary)$/.test(
    wordsOf(text),
  ) && !activityNamedIn(text);

/** "Thousand kWh" is not kWh. */
export const isScaled = (text: string): boolean =>
  /\b(hundreds?|thousands?|millions?|mio|tsd|lakhs?|crores?)\b|(^|[^\d.,])(1[ ,.']?|')?000s?\b(?![.,]?\d)|10\^\d/i.test(
    text,
  ) ||
  /(?<![\p{L}\d]|\d )[x×*] ?10{1,2}\b(?![.,]?\d)|\bmultipl(y|ied)\b.*\bby \d/iu.test(text) ||
  /[([](in )?(100?|k|m|mn) (kwh|m[3³]|lit(re|er)s|gal|cubic|ft[3³])/i.test(text);

/** What a register's code means: AEMO's suffixes, the AI and AE of British data, A+ and A-, and OBIS numbers. */
export function flowOfCode(code: string): 'consumed' | 'fed-in' | 'reactive' | undefined {
  const obis = /(?:^|[\s:(])([1-8])\.(?:8|9|29)\.\d\b/.exec(code)?.[1];
  if (obis === '1' || /^(E\d|AI|A\+|\+A)$/.test(code)) return 'consumed';
  if (obis === '2' || /^(B\d|AE|A-|-A)$/.test(code)) return 'fed-in';
  return obis || /^([QK]\d|R[IE]|R[+-]|[+-]R)$/.test(code) ? 'reactive' : undefined;
}

export const isPower = (unit: string): boolean => /^[km]?w$/i.test(unit);
export const isReactive = (unit: string): boolean => /^([km]?(varh?|vah?)|v|a|pf)$/i.test(unit);
export const isUnit = (text: string): boolean =>
  Boolean(conversionOf(text)) || isPower(text) || /^ga(l(lon)?s?)?$/i.test(text);

/** The unit that a heading or a title names. A short one, such as L, is believed only in brackets or at the end. */
export function unitNamedIn(text: string): string | undefined {
  const [, country] = /\bgal\w*\.? ?\((US|UK)\)/i.exec(text) ?? [];
  if (country && !isScaled(text)) return `${country.toUpperCase()} gal`;
  const bracket = [...text.matchAll(/[([]([^()[\]]+)[)\]]/g)].map((match) => match[1]?.trim() ?? '').find(isUnit);
  const before = text.split(/[([]/)[0]?.trim() ?? '';
  // The bracket of "kWh (thousand Watt-hours)" explains its unit. Any other scale is asked about.
  if (isScaled(text) && !(isUnit(before) && /\((hundred|thousand|million) \w/i.test(text))) return undefined;
  if (bracket ?? (before !== text && before.length > 1 && isUnit(before))) return bracket ?? before;
  const words = wordsOf(text).split(' ');
  const pairs = words.slice(1).map((word, at) => `${words[at]} ${word}`);
  const word = [
    ...pairs.filter((pair) => /^(us|uk|imperial|cubic|short|metric|ton|(kilo|mega)?watt) /.test(pair)),
    ...words,
  ].find(
    (each, at, all) =>
      isUnit(each) && !/^(cum|pounds?|t|g|j|ga)$/.test(each) && (each.length > 1 || (at === all.length - 1 && at > 0)),
  );
  return word && (conversionOf(word)?.name ?? { w: 'W', kw: 'kW', mw: 'MW' }[word] ?? word);
}

/** The second row of a header that gives each column's unit. */
export const isRowOfUnits = (cells: readonly string[]): boolean =>
  cells.some(Boolean) &&
  cells.every((cell) => !cell || [isUnit, isReactive].some((test) => test(cell.replace(/[()[\]]/g, ''))));

/** Whether a column of this name could change what a row means. `narrowly` leaves out names of places and further figures. */
export function bearsOnRecords(heading: string, narrowly = false): boolean {
  const telling =
    (says(heading, 'quality') && !says(heading, 'remark') && !/status/i.test(heading)) ||
    says(heading, 'multiplier') ||
    says(heading, 'fedIn') ||
    (says(heading, 'end') && !(['count', 'money', 'surroundings'] as const).some((meaning) => says(heading, meaning)));
  if (telling || narrowly) return telling;
  const naming = (['supplyPoint', 'meter', 'account', 'site', 'unit', 'quantity', 'revision'] as const).some(
    (meaning) => says(heading, meaning),
  );
  if (says(heading, 'status') || says(heading, 'cancelled')) return true;
  const money = /cost|price|charge|tax|[$€£]/i.test(heading);
  return !money && (naming || unitNamedIn(heading) !== undefined || /direction|register|channel/i.test(heading));
}

const NOT_ENERGY =
  any(String.raw`non_fuel nonfuel \w*wash\w* \w*wasche lavage lavado maut peage peaje ad_?blue defd? exhaust (motor|engine)_oil ^oils?$ lubric\w* merchandise shop food fees? tolls? parking repairs? tyres? tires? discount ^rent(al)?$ (cylinder|tank|bottle)_(rent(al)?|hire)
  misc\w* water wasser eau sewer\w* waste`);
const ACTIVITY_WORDS: [Activity, RegExp][] = [
  ['lpg', any('lpg propane autogas gpl butane')],
  ['lng', any('lng')],
  ['heating-oil', any('heating_oil [12]_oil heizol stookolie fioul')],
  ['diesel', any(String.raw`\w*diesel\w* dsl derv ulsd gasoil gazole gasoleo gasolio b[1-7]`)],
  [
    'petrol',
    any(
      String.raw`petrol gasoline unl\w* ulp pulp benzin[ea]? essence gasolina sans_plomb sin_plomo senza_piombo super_plus sp_?9[58] euro_?9[58] e_?(5|10) ^(super|premium|regular|mid_?grade)$`,
    ),
  ],
  ['natural-gas', any('gas gaz erdgas aardgas\\w* gasverbruik gasverbrauch therms?')],
  ['electricity', any(String.raw`elec\w* elektri\w* (lade|oko|netz)?strom\w* stroom\w* power (ev_)?charging`)],
  ['steam', any('steam')],
  ['cooling', any('chilled_water cooling')],
  ['heat', any('district_heat\\w* fernwarme fjarrvarme fjernvarme stadsverwarming hot_water ^heat$')],
];

/** The activity that a product's name means, null for what is plainly no energy, or undefined. */
export function activityNamedIn(text: string): Activity | null | undefined {
  const words = wordsOf(text);
  if (NOT_ENERGY.test(words) && !/(chilled|hot) water/.test(words)) return null;
  const refrigerant = /^r ?(\d{2,4}) ?([a-z]{0,2})$/.exec(words);
  if (refrigerant) return `refrigerant-r${refrigerant[1]}${refrigerant[2]}`;
  // Propane stays LPG, as on a bill: the meter says which of the two it is.
  if (/^(propane|butane)$/.test(words)) return 'lpg';
  // "Other charges" is no activity of the organisation's own.
  const exact = words.startsWith('other') ? null : parseActivity(text);
  const particular = particularFuelIn(words.replace(/\b([be]) (?=\d)/, '$1'));
  return particular ?? exact ?? ACTIVITY_WORDS.find(([, pattern]) => pattern.test(words))?.[0];
}

export function isEstimate(value: string, heading: string): boolean {
  if (/^(y(es)?|true|1|x|ja|oui)$/i.test(value)) return /estim|geschat|schätz/i.test(heading);
  if (/^(no?|false|0)$/i.test(value)) return /^(is )?actual/i.test(heading);
  return (
    /^(e|est|s|f)$|estim|geschat|schätz|beregn|beräkn|arvio|ersatz|stimat|substitut|interpol|calculated|projected/i.test(
      value,
    ) && !/\b(not|non)\b/i.test(value)
  );
}
