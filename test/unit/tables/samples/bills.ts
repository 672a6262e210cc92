import { at, BOTH, text, twoDays } from './make.ts';

const SUMMER = '2026-07-01..2026-08-31';

export const BILLS = {
  'a bill manager, with water among the rows': [
    text(
      'Account Code,Meter Code,Commodity,Vendor,Billing Period,Start Date,End Date,Days,Use,Unit,Demand,Cost',
      '1001,HALL-E,Electric,City Power,202607,07/01/2026,07/31/2026,31,"12,400",kWh,55.2,"$1,510.20"',
      '1002,HALL-G,Natural Gas,City Gas,202607,07/01/2026,07/31/2026,31,10,CCF,,$31.00',
      '1003,HALL-W,Water,City Water,202608,08/01/2026,08/31/2026,31,18,Kgal,,$90.00',
      '1001,HALL-E,Electric,City Power,202608,08/01/2026,08/31/2026,31,"11,000",kWh,51,"$1,400.00"',
    ),
    '23400 kWh, 28.316846592 m3',
    SUMMER,
  ],
  'the billing period in one cell': [
    text(
      'Account Number,Billing Period,Usage (kWh),Amount Due',
      '4400123,01/07/2026 - 31/07/2026,510,$99.10',
      '4400123,01/08/2026 - 31/08/2026,490,$95.00',
    ),
    '1000 kWh',
    SUMMER,
  ],
  'the billing period in words': [
    text(
      'Account Number,Bill period,Therms,Total charges',
      '4400123,"Jul 1, 2026 to Jul 31, 2026",0,$9.10',
      '4400123,"Aug 1, 2026 to Aug 31, 2026",36,$45.00',
    ),
    '1055.05585262 kWh',
    SUMMER,
  ],
  'GB gas, with reads, volume and energy': [
    text(
      'Site,MPRN,Invoice No,Invoice Date,Bill From,Bill To,Previous Read,Present Read,Read Type,Units (m3),Correction Factor,Calorific Value,kWh,Unit Rate (p/kWh),Net,VAT',
      'School,7001234,G1,05/08/2026,01/07/2026,31/07/2026,1000,1100,A,100,1.02264,39.5,1122,6.1,68.44,3.42',
      'School,7001234,G2,05/09/2026,01/08/2026,31/08/2026,1100,1190,E,90,1.02264,39.5,1010,6.1,61.61,3.08',
    ),
    '2132 kWh, 1010 estimated',
    SUMMER,
  ],
  'GB electricity, day and night units': [
    text(
      'Site Name,MPAN,Period Start,Period End,Day Units,Night Units,Total Units (kWh),Max Demand (kVA),Total (£)',
      'Hall,1900012345678,01-Jul-26,31-Jul-26,700,300,1000,40,250',
      'Hall,1900012345678,01-Aug-26,31-Aug-26,600,300,900,38,230',
    ),
    '1900 kWh',
    SUMMER,
  ],
  'US open data, with demand and charges in like headings': [
    text(
      'Development Name,Vendor Name,Revenue Month,Service Start Date,Service End Date,# days,Meter Number,Estimated,Current Charges,Consumption (KWH),KWH Charges,Consumption (KW),KW Charges',
      'ELM,CITY POWER,2026-07,07/01/2026,08/01/2026,31,7223256,N,15396.82,128800,7387.97,216,2808',
      'ELM,CITY POWER,2026-08,08/01/2026,09/01/2026,31,7223256,Y,14000,100000,7000,200,2700',
    ),
    '228800 kWh, 100000 estimated',
    SUMMER,
    { 'date-order': 'month-first' },
  ],
  'charge lines, of which some are energy': [
    text(
      'Invoice Number,NMI,Start Date,End Date,Charge Description,Quantity,UOM,Rate,Amount',
      ['07', '08'].map((month) =>
        [
          ['Peak energy', 700, 'kWh'],
          ['Off peak energy', 300, 'kWh'],
          ['Supply charge', 31, 'days'],
          ['Demand', 40, 'kVA'],
        ].map((line) => `N${month},4103000001,01/${month}/2026,31/${month}/2026,${line},0.2,10.00`),
      ),
    ),
    '2000 kWh',
    SUMMER,
  ],
  'a benchmarking report, a month a row': [
    text(
      'Monthly usage',
      'Date Generated: 09/14/2026',
      '',
      'Property Id,Property Name,Month,Electricity Use (Grid) - Monthly (kBtu),Natural Gas Use - Monthly (kBtu)',
      '123456,Hall,Jul-26,3600,Not Available',
      '123456,Hall,Aug-26,3600,3600',
    ),
    '3165.16755786 kWh',
    SUMMER,
  ],
  'a benchmarking upload sheet': [
    text(
      'Meter ID (Pre-filled),Meter Name (Pre-filled),Meter Type (Pre-filled),Start Date (Required),End Date (Required),Usage (Required),Meter Unit (Pre-filled),Cost (Optional),Estimated Value (Required)',
      '5501,Main,Electric - Grid,7/1/2026,7/31/2026,500,kWh (thousand Watt-hours),80,No',
      '5501,Main,Electric - Grid,8/1/2026,8/31/2026,400,kWh (thousand Watt-hours),70,Yes',
    ),
    '900 kWh, 400 estimated',
    SUMMER,
  ],
  'FR months by name': [
    text(
      'Site;Mois;Consommation (kWh);Montant HT (€)',
      'Mairie;juillet 2026;1 200,5;240,10',
      'Mairie;août 2026;800;160,00',
    ),
    '2000.5 kWh',
    SUMMER,
  ],
  'DE months by name, as columns': [
    text('Standort;Einheit;Mär 26;Mai 26;Okt 26;Dez 26;Summe', 'Werk 1;kWh;1.000,5;2.000;3.000;4.000;10.000,5'),
    '10000.5 kWh',
    '2026-03-01..2026-12-31',
  ],
  'ES bills, by tariff period': [
    text(
      'CUPS;Nº factura;Fecha factura;Fecha inicio;Fecha fin;Consumo P1 (kWh);Consumo P2 (kWh);Consumo P3 (kWh);Potencia P1 (kW);Importe (€)',
      'ES01;F1;05/08/2026;01/07/2026;31/07/2026;100;200;300;5,5;99,10',
      'ES01;F2;05/09/2026;01/08/2026;31/08/2026;150;100;250;5,5;80,00',
    ),
    '1100 kWh',
    SUMMER,
  ],
  'IT bills, by band': [
    text(
      'POD;Anno;Mese;F1 (kWh);F2 (kWh);F3 (kWh);Totale (kWh)',
      'IT001E1;2026;Luglio;100;50;25;175',
      'IT001E1;2026;Agosto;10;5;10;25',
    ),
    '200 kWh',
    SUMMER,
  ],
  'NL months, with electricity, feed-in and gas': [
    text(
      'Locatie;Periode;Levering normaal (kWh);Levering dal (kWh);Teruglevering (kWh);Gas (m³)',
      'Kantoor;juli 2026;300;200;40;12',
      'Kantoor;augustus 2026;250;150;60;8',
    ),
    '900 kWh, 20 m3, 100 kWh fed-in',
    SUMMER,
  ],
  'district heat, in MWh beside its water': [
    text(
      'Anläggning;Från;Till;Fjärrvärme (MWh);Flöde (m³);Kostnad (kr)',
      'Skolan;2026-07-01;2026-07-31;1,25;30,5;900',
      'Skolan;2026-08-01;2026-08-31;1,5;33;1000',
    ),
    '2750 kWh',
    SUMMER,
  ],
  'dates as a spreadsheet numbers them': [
    text('Meter,Start Date,End Date,kWh', 'A,46204,46234,500', 'A,46235,46265,400'),
    '900 kWh',
    SUMMER,
  ],
  'a bill, its reversal and its rebill': [
    text(
      'Account No,Invoice No,From,To,Usage kWh,Amount',
      '9001,I1,2026-07-01,2026-07-31,500,100',
      '9001,C1,2026-07-01,2026-07-31,-500,-100',
      '9001,I2,2026-07-01,2026-07-31,450,90',
      '9001,I3,2026-08-01,2026-08-31,400,80',
    ),
    '850 kWh',
    SUMMER,
  ],
};

export const REGISTERS = {
  'DE readings': [
    text(
      'Ablesedatum;Zählernummer;Zählerstand;Einheit;Ableseart',
      '01.07.2026;1ESY11;10.500,5;kWh;Kundenablesung',
      '01.08.2026;1ESY11;10.900,5;kWh;Schätzung',
      '01.09.2026;1ESY11;11.200,5;kWh;Netzbetreiber',
    ),
    '700 kWh, 400 estimated',
    SUMMER,
  ],
  "a caretaker's readings, with meters as columns": [
    text(
      'Date,Electricity reading (kWh),Gas reading (m3),Water reading (m3),Read by',
      '2026-07-01,52000,8100,900,JB',
      '2026-08-01,52700,8120,930,JB',
      '2026-09-01,53300,8150,955,AK',
    ),
    '1300 kWh, 50 m3',
    SUMMER,
    { meter: 'A' },
  ],
  'day and night registers as rows': [
    text(
      'MPAN,Register,Read Date,Reading,Read Type,Unit',
      ['07', '08', '09'].map((month, n) => [
        `1900012345678,Day,2026-${month}-01,${4000 + n * 300},Actual,kWh`,
        `1900012345678,Night,2026-${month}-01,${900 + n * 100},Actual,kWh`,
      ]),
    ),
    '800 kWh',
    SUMMER,
  ],
  'a smart meter port, with four registers': [
    text(
      'time,Import T1 kWh,Import T2 kWh,Export T1 kWh,Export T2 kWh,L1 max W',
      [...twoDays(60, (m) => m), 2880].map(
        (m) => `${at(m, 'YYYY-MM-DD HH:mm')},${8000 + m / 60},${5000 + m / 120},${300 + m / 240},700,${1000 + (m % 7)}`,
      ),
    ),
    '72 kWh, 12 kWh fed-in',
    BOTH,
    { meter: 'A' },
  ],
  'a home automation history': [
    text(
      'entity_id,state,last_changed',
      [...twoDays(60, (m) => m), 2880].map(
        (m) =>
          `sensor.energy_total_kwh,${m === 600 ? 'unavailable' : 1200 + m / 120},${at(m, 'YYYY-MM-DDTHH:mm:00.000')}Z`,
      ),
    ),
    '24 kWh',
    BOTH,
    { meter: 'A', unit: 'kWh', 'time-zone': 'UTC' },
  ],
};
