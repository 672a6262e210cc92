import { at, BOTH, ending, oneDay, text, twoDays } from './make.ts';

const ISO = 'YYYY-MM-DDTHH:mm:00';

export const INTERVALS = {
  'GB supplier, with estimated costs': [
    text(
      'Consumption (kWh), Estimated Cost Inc. Tax (p), Start, End',
      twoDays(30, (m) => `0.250, 6.31, ${at(m, ISO)}+01:00, ${at(m + 30, ISO)}+01:00`),
    ),
    '24 kWh',
    BOTH,
    { meter: 'A' },
  ],
  'GB data service, in UTC': [
    text(
      'timestamp (UTC),energyConsumption (kWh)',
      twoDays(30, (m) => `${at(m + 30, 'YYYY-MM-DD HH:mm')},0.5`),
    ),
    '48 kWh',
    BOTH,
    { meter: 'A' },
  ],
  'GB data collector, with reactive rows': [
    text(
      `Site Name,MPAN,Type,Est,Date,${oneDay(30, (m) => at(m, 'HH:mm'))}`,
      twoDays(1440, (m) =>
        ['kWh', 'kVArh'].map((type) => `School,1900012345678,${type},,${at(m, 'DD/MM/YYYY')},${oneDay(30, () => 2)}`),
      ),
    ),
    '192 kWh',
    BOTH,
  ],
  'IE network, with the unit in the read type': [
    text(
      'MPRN,Meter Serial Number,Read Value,Read Type,Read Date and End Time',
      twoDays(30, (m) =>
        ['Import', 'Export'].map(
          (flow, n) =>
            `10001234567,000000032011,${n ? '0.100000' : '0.500000'},Active ${flow} Interval (kW),${at(m + 30, 'DD-MM-YYYY HH:mm')}`,
        ),
      ).reverse(),
    ),
    '24 kWh, 4.8 kWh fed-in',
    BOTH,
  ],
  'US market portal, with revisions and surplus': [
    text(
      'ESIID,USAGE_DATE,REVISION_DATE,USAGE_START_TIME,USAGE_END_TIME,USAGE_KWH,ESTIMATED_ACTUAL,CONSUMPTION_SURPLUSGENERATION',
      twoDays(15, (m, n) =>
        ['Consumption', 'Surplus Generation'].map(
          (flow, i) =>
            `'1008901023800000000100,${at(m, 'MM/DD/YYYY')},09/17/2026 07:12:33,${at(m, 'HH:mm')},${at(m + 15, 'HH:mm')},${i ? 0.05 : 0.25},${n < 4 && !i ? 'E' : 'A'},${flow}`,
        ),
      ),
    ),
    '48 kWh, 9.6 kWh fed-in, 2 estimated',
    BOTH,
  ],
  'US utility, with generation and net beside consumption': [
    text(
      'Name,A SHOP',
      'Account Number,00123456',
      'Title,CSV Export Electric Meter(s)',
      'Meter Number,06543210',
      'Reading Start,9/14/2026 00:00',
      'Total Usage,38.4',
      'UOM,kWh',
      'Meter Number,Date,Start Time,Duration,Consumption,Generation,Net',
      twoDays(60, (m) => `"06543210","${at(m, 'MM/DD/YYYY","h:mm A')}","60","1.0000","0.2000","0.8000"`),
    ),
    '48 kWh, 9.6 kWh fed-in',
    BOTH,
  ],
  'US utility, with the period in one cell': [
    text(
      'Energy Usage Information',
      '"For location: 1 MAIN ST"',
      '',
      'Energy consumption time period,Usage(Real energy in kilowatt-hours),Reading quality',
      twoDays(60, (m) => `"${at(m, 'YYYY-MM-DD HH:mm:00')} to ${at(m + 60, 'YYYY-MM-DD HH:mm:00')}","0.750",""`),
    ),
    '36 kWh',
    BOTH,
  ],
  'US utility, delivered and received': [
    text(
      'Meter,Interval Start,Interval End,kWh Delivered,kWh Received',
      twoDays(60, (m) => `551,${at(m, 'MM/DD/YYYY h:mmA')},${at(m + 60, 'MM/DD/YYYY h:mmA')},2,0.5`),
    ),
    '96 kWh, 24 kWh fed-in',
    BOTH,
  ],
  'US utility, hours ending as columns': [
    text(
      `Account,Meter,Date,Channel,Units,${oneDay(60, (_, n) => `HE${n + 1}`)},Total`,
      twoDays(1440, (m) => `8800123,77,${at(m, 'MM/DD/YYYY')},1,KWH,${oneDay(60, () => 3)},72`),
    ),
    '144 kWh',
    BOTH,
  ],
  'US utility, twelve-hour times as columns': [
    text(
      `Account Number,Meter Number,Date,${oneDay(60, (m) => at(m + 60, 'h:mm A'))},Total kWh`,
      twoDays(1440, (m) => `8800123,77,${at(m, 'MM/DD/YYYY')},${oneDay(60, () => 3)},72`),
    ),
    '144 kWh',
    BOTH,
  ],
  'CA utility, net consumption': [
    text(
      'Account Holder,Account Number,Interval Start Date/Time,Net Consumption (kWh),Demand (kW),Power Factor (%),Estimated Usage,Service Address,City',
      twoDays(60, (m) => `A SHOP,'000012345678,${at(m, 'YYYY-MM-DD HH:mm')},0.5,N/A,N/A,,1 MAIN ST,VICTORIA`),
    ),
    '24 kWh',
    BOTH,
  ],
  'CA utility, in French': [
    text(
      'Contrat;Date et heure;kWh;Code de consommation;Température moyenne (°C);Code de température',
      twoDays(60, (m) => `0312345678;${at(m, 'YYYY-MM-DD HH:mm:00')};1,25;R;12;R`).reverse(),
    ),
    '60 kWh',
    BOTH,
  ],
  'CA utility, days by time of use': [
    text(
      'Meter ID,Date,On-Peak (kWh),Mid-Peak (kWh),Off-Peak (kWh),Cost ($)',
      twoDays(1440, (m) => `71,${at(m, 'YYYY-MM-DD')},3,4,7,1.80`),
    ),
    '28 kWh',
    BOTH,
  ],
  'AT network, with the meter in the heading': [
    text(
      'Datum;Zeit von;Zeit bis;AT0010000000000000001000001234567 - Verbrauch [kWh];;',
      twoDays(15, (m) => `${at(m, 'DD.MM.YYYY;HH:mm:00')};${at(m + 15, 'HH:mm:00')};0,125;;`),
    ),
    '24 kWh',
    BOTH,
    { meter: 'A' },
  ],
  'DE load profile, to 24:00': [
    text(
      'Marktlokation;51234567890',
      'Datum;Uhrzeit;Wirkleistung (kW);Status;Blindleistung (kvar)',
      twoDays(15, (m) => `${ending(m + 15, 'DD.MM.YYYY', ';')};1.040,00;W;12,5`),
    ),
    '49920 kWh',
    BOTH,
  ],
  'DE load profile, with units in a second header row': [
    text(
      'Zählpunkt;Zeitstempel;Bezug;Einspeisung',
      ';;kWh;kWh',
      twoDays(15, (m) => `DE0001;${at(m + 15, 'DD.MM.YYYY HH:mm')};0,5;0,25`),
    ),
    '96 kWh, 48 kWh fed-in',
    BOTH,
  ],
  'ES data hub': [
    text(
      'cups;fecha;hora;consumo_kWh;metodoObtencion;energiaVertida_kWh;energiaGenerada_kWh;energiaAutoconsumida_kWh',
      twoDays(
        60,
        (m, n) =>
          `ES0021000000000001AB;${ending(m + 60, 'YYYY/MM/DD', ';')};0,500;${n ? 'Real' : 'Estimada'};0,100;0,400;0,300`,
      ),
    ),
    '24 kWh, 4.8 kWh fed-in, 19.2 kWh generated, 1 estimated',
    BOTH,
  ],
  'PT network, mean power': [
    text(
      'Dados Gerais',
      'CPE;PT0002000012345678AB',
      'Intervalo;15 min',
      '',
      'Data;Hora;Consumo registado (kW);Estado',
      twoDays(15, (m) => `${at(m + 15, 'YYYY/MM/DD;HH:mm')};0,40;Real`),
    ),
    '19.2 kWh',
    BOTH,
  ],
  'IT network, quarter hours as columns': [
    text(
      `Giorno;${oneDay(15, (m) => `${at(m, 'HH:mm')}-${at(m + 15, 'HH:mm')}`).join(';')};`,
      twoDays(1440, (m) => `"${at(m, 'DD/MM/YYYY')}";${oneDay(15, () => '"0,250"').join(';')};`),
    ),
    '48 kWh',
    BOTH,
    { meter: 'A', unit: 'kWh' },
  ],
  'FR network, mean power from and to': [
    text(
      'Point Référence Mesure (PRM) :;01234567890123',
      '',
      'Début;Fin;Valeur (en kW)',
      twoDays(30, (m) => `${at(m, 'DD/MM/YYYY HH:mm:00')};${at(m + 30, 'DD/MM/YYYY HH:mm:00')};1,5`),
    ),
    '72 kWh',
    BOTH,
  ],
  'FR gas network, with indexes and volume': [
    text(
      'N° PCE;21400000000001',
      'Date de consommation;Index de début (m3);Index de fin (m3);Volume consommé (m3);Energie consommée (kWh);Coefficient de conversion;Température locale (°C);Qualification du relevé',
      '14/09/2026;1000;1004;4;45;11,2;14,5;Mesuré',
      '15/09/2026;1004;1007;3;34;11,2;15;Estimé',
    ),
    '79 kWh, 34 estimated',
    BOTH,
  ],
  'NO data hub': [
    text(
      'Fra;Til;KWH 60 Forbruk;Kvalitet',
      twoDays(
        60,
        (m, n) => `${at(m, 'DD.MM.YYYY HH:mm')};${at(m + 60, 'DD.MM.YYYY HH:mm')};1,500;${n ? 'Avlest' : 'Estimert'}`,
      ),
    ),
    '72 kWh, 3 estimated',
    BOTH,
    { meter: 'A', 'decimal-mark': ',' },
  ],
  'DK data hub': [
    text(
      'Målepunkt id;Fra dato;Til dato;Mængde;Måleenhed;Kvalitet;Type',
      twoDays(
        60,
        (m) =>
          `571313100000000001;${at(m, 'DD-MM-YYYY HH:mm:00')};${at(m + 60, 'DD-MM-YYYY HH:mm:00')};0,75;KWH;Målt;Tidsserie`,
      ),
    ),
    '36 kWh',
    BOTH,
  ],
  'FI data hub, in UTC': [
    text(
      'Mittauspisteen tunnus;Tuotteen tyyppi;Resoluutio;Yksikkötyyppi;Lukeman tyyppi;Alkuaika;Määrä;Laatu',
      twoDays(60, (m) => `643000000000000001;8716867000030;PT1H;kWh;BN01;${at(m - 180, ISO)}Z;0,500000;OK`),
    ),
    '24 kWh',
    BOTH,
    { 'time-zone': 'Europe/Helsinki' },
  ],
  'PL network, directions as rows': [
    text(
      'Data; Strefa; Wartość kWh;Rodzaj',
      twoDays(60, (m) =>
        ['pobór', 'oddanie'].map((flow, n) => `${ending(m + 60, 'YYYY-MM-DD', ' ')};T1;${n ? '0,1' : '0,5'};${flow}`),
      ),
    ),
    '24 kWh, 4.8 kWh fed-in',
    BOTH,
    { meter: 'A' },
  ],
  'CZ network, quarter hours': [
    text(
      'Datum;Spotřeba [kW];Status;Dodávka [kW];Status',
      twoDays(15, (m) => `${at(m + 15, 'DD.MM.YYYY HH:mm:00')};2,4;naměřená data OK;0,4;naměřená data OK`),
    ),
    '115.2 kWh, 19.2 kWh fed-in',
    BOTH,
    { meter: 'A' },
  ],
  'AU retailer, with solar as a rate': [
    text(
      'AccountNumber,NMI,DeviceNumber,DeviceType,RegisterCode,RateTypeDescription,StartDate,EndDate,ProfileReadValue,RegisterReadValue,QualityFlag',
      Object.entries({ E1: 'Generalusage', E2: 'Controlledload', B1: 'Solar' }).map(([code, rate]) =>
        twoDays(
          30,
          (m) =>
            `7001,41030000001,700123,COMMS4,12345#${code},${rate},${at(m, 'DD/MM/YYYY h:mm:00 A')},${at(m + 29, 'DD/MM/YYYY h:mm:00 A')},0.25,0,A`,
        ),
      ),
    ),
    '48 kWh, 24 kWh fed-in',
    BOTH,
    { unit: 'kWh' },
  ],
  'AU retailer, with feed-in rows': [
    text(
      'Usage Type,Amount Used,From (date/time),To (date/time)',
      twoDays(30, (m) =>
        ['Consumption', 'Feed In'].map(
          (type, n) => `${type},${n ? 0.1 : 0.5},${at(m, ISO)}+10:00,${at(m + 29, 'YYYY-MM-DDTHH:mm:59')}+10:00`,
        ),
      ),
    ),
    '48 kWh, 9.6 kWh fed-in',
    BOTH,
    { meter: 'A', unit: 'kWh' },
  ],
  'AU network, consumption and generation rows': [
    text(
      `NMI,METER SERIAL NUMBER,CON/GEN,DATE,ESTIMATED?,${oneDay(30, (m) => `${at(m, 'HH:mm')} - ${at(m + 30, 'HH:mm')}`)}`,
      twoDays(1440, (m) =>
        ['Consumption', 'Generation'].map(
          (flow, n) => `6001000001,123456,${flow},${at(m, 'YYYY-MM-DD')},No,${oneDay(30, () => (n ? 0.1 : 0.5))}`,
        ),
      ),
    ),
    '48 kWh, 9.6 kWh fed-in',
    BOTH,
    { unit: 'kWh' },
  ],
  'NZ retailer, trading periods': [
    text(
      'ICP,Date,Trading Period,kWh',
      twoDays(30, (m, n) => `0000123456UN1A2,${at(m, 'DD/MM/YYYY')},${n + 1},0.5`),
    ),
    '48 kWh',
    BOTH,
  ],
};
