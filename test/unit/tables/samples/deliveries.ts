import { text } from './make.ts';

const DAYS = '2026-09-14..2026-09-28';
const FLEET = { account: '7700' };

export const DELIVERIES = {
  'US card, with product codes': [
    text(
      'Card Number,Trans ID,Transaction Date,Transaction Time,Post Date,Custom Vehicle/Asset ID,Units,Unit of Measure,Unit Cost,Total Fuel Cost,Product,Product Description,Merchant Name,Current Odometer',
      '****1,901,09/14/2026,07:10:00,09/15/2026,V1,10.000,GA,3.459,34.59,UNL,Unleaded Regular,CORNER GAS,51000',
      '****2,902,09/20/2026,08:10:00,09/22/2026,V2,20.000,GA,3.9,78,DSL,Diesel #2,FUEL STOP,81000',
      '****2,903,09/20/2026,08:12:00,09/22/2026,V2,1,EA,9,0,WASH,Car Wash,FUEL STOP,81000',
      '****1,904,09/28/2026,17:00:00,10/01/2026,V1,10.000,GA,3.7,37,UN+,Unleaded Plus,CORNER GAS,51300',
    ),
    '151.41647136 L',
    DAYS,
    { ...FLEET, 'gallons-ga': 'US gal' },
  ],
  'US trucking card, with the truck as "Unit"': [
    text(
      'Card #,Tran Date,Invoice,Unit,Driver Name,Odometer,Location Name,City,State/ Prov,Fees,Item,Unit Price,Qty,Amt,Currency',
      '01,2026-09-14,5501,101,A B,400100,STOP 1,GARY,IN,0,ULSD,3.8,100.00,380,USD/Gallons',
      '01,2026-09-14,5501,101,A B,400100,STOP 1,GARY,IN,0,DEFD,3.1,8.00,24.8,USD/Gallons',
      '02,2026-09-28,5502,102,C D,90100,STOP 2,ERIE,PA,0,ULSD,3.9,100.00,390,USD/Gallons',
    ),
    '757.0823568 L',
    DAYS,
    { ...FLEET, unit: 'US gal' },
  ],
  'US card, with fuels as columns': [
    text(
      'Account Code,Transaction Date,Unit Number,Truck Stop Name,Diesel Gallons,Diesel Price Per Gallon,Diesel Cost,DEF Gallons,Cash Advance',
      '7700,09/14/2026,101,STOP 1,100,3.8,380,5,0',
      '7700,09/28/2026,102,STOP 2,100,3.9,390,0,50',
    ),
    '757.0823568 L',
    DAYS,
    { 'gallons-gallons': 'US gal' },
  ],
  'GB card': [
    text(
      'Account Number,Card No,Vehicle Reg,Transaction Date,Time,Site Name,Product,Quantity,PPL,Net Value,VAT,Gross Value,Mileage',
      '7700,7077001,AB12CDE,14/09/2026,07:15,M1 NORTH,Diesel,52.31,141.9,61.86,12.37,74.23,40100',
      '7700,7077002,FG34HIJ,20/09/2026,09:15,HIGH ST,Premium Unleaded,40.19,139.9,46.85,9.37,56.22,9100',
      '7700,7077001,AB12CDE,28/09/2026,07:45,M1 NORTH,Screenwash,1,0,4,0.8,4.8,40500',
      '7700,7077001,AB12CDE,28/09/2026,07:45,M1 NORTH,Diesel,50,141.9,59.13,11.83,70.96,40500',
    ),
    '142.5 L',
    DAYS,
    { unit: 'L' },
  ],
  'DE card': [
    text(
      'Kundennummer;Kartennummer;Kennzeichen;Lieferdatum;Uhrzeit;Tankstelle;Warenart;Menge;Einheit;Einzelpreis;Betrag netto;Kilometerstand',
      '7700;701;B-AB 1;14.09.2026;07:15;Nord;Dieselkraftstoff;52,31;L;1,659;72,93;40100',
      '7700;702;B-CD 2;20.09.2026;08:00;Süd;Super E10;40,19;L;1,759;59,41;9100',
      '7700;702;B-CD 2;20.09.2026;08:05;Süd;Autowäsche;1;ST;9;9;9100',
      '7700;701;B-AB 1;21.09.2026;10:00;A9;Maut;1;ST;12;12;',
      '7700;703;B-EF 3;28.09.2026;08:00;Süd;Super Plus;7,5;L;1,859;11,72;100',
    ),
    '100 L',
    DAYS,
  ],
  'FR card': [
    text(
      'Compte;N° carte;Immatriculation;Date;Heure;Station;Produit;Quantité;Unité;Prix unitaire;Montant TTC',
      '7700;01;AB-123-CD;14/09/2026;07:15;RELAIS A;Gazole Premier;52,31;L;1,7;88,93',
      '7700;01;AB-123-CD;15/09/2026;07:15;A6;Péage;1;U;8;8',
      '7700;02;EF-456-GH;28/09/2026;09:00;RELAIS B;SP95-E10;47,69;L;1,8;85,84',
    ),
    '100 L',
    DAYS,
  ],
  'ES card': [
    text(
      'Tarjeta;Matrícula;Fecha;Hora;Estación;Producto;Litros;Precio;Importe',
      '01;1234ABC;14/09/2026;07:15;E.S. NORTE;GASÓLEO A;60,5;1,5;90,75',
      '02;5678DEF;28/09/2026;09:00;E.S. SUR;SIN PLOMO 95;39,5;1,6;63,2',
    ),
    '100 L',
    DAYS,
    FLEET,
  ],
  'IT card': [
    text(
      'Carta;Targa;Data;Ora;Impianto;Prodotto;Litri;Prezzo;Importo',
      '01;AB123CD;14/09/2026;07:15;NORD;GASOLIO;60,5;1,7;102,85',
      '02;EF456GH;28/09/2026;09:00;SUD;SUPER SENZA PIOMBO;39,5;1,8;71,1',
    ),
    '100 L',
    DAYS,
    FLEET,
  ],
  'AU card, with subtotals for each card': [
    text(
      'Fuel card statement',
      'Account No: 7700',
      '',
      'Card,Rego,Date,Docket No,Location,Product,Odometer,Litres,Price (c/L),Total inc GST',
      '01,S123ABC,14/09/26,5501,PORT,ULP 91,1000,40.25,189.9,76.43',
      '01,S123ABC,20/09/26,5502,PORT,PULP 98,1400,39.75,209.9,83.44',
      'Card total,,,,,,,80.00,,159.87',
      '02,S456DEF,28/09/26,5503,HILLS,Ultimate Diesel,800,20,199.9,39.98',
      'Card total,,,,,,,20.00,,39.98',
    ),
    '100 L',
    DAYS,
  ],
  'a card with charging among the fuel': [
    text(
      'Account,Transaction ID,Date,Vehicle,Product,Quantity,Unit,Amount',
      '7700,1,2026-09-14,V1,Diesel,60,L,100',
      '7700,2,2026-09-20,V2,EV Charging,35.5,kWh,20',
      '7700,3,2026-09-28,V1,Diesel,40,L,70',
    ),
    '35.5 kWh, 100 L',
    DAYS,
  ],
  'a card with a refund': [
    text(
      'Account,Transaction ID,Date,Vehicle,Fuel Type,Volume (L),Amount',
      '7700,1,2026-09-14 07:15,V1,Diesel,60,100',
      '7700,2,2026-09-14 07:20,V1,Diesel,-60,-100',
      '7700,3,2026-09-28 12:00,V1,Diesel,40,70',
    ),
    '40 L',
    DAYS,
  ],
  'heating oil tickets': [
    text(
      'Delivery Date,Ticket #,Site,Product,Gallons,Price/Gal,Total',
      '09/14/2026,8801,School,#2 Heating Oil,150.0,3.2,480',
      '09/28/2026,8802,School,#2 Heating Oil,50.0,3.3,165',
    ),
    '757.0823568 L',
    DAYS,
    { 'gallons-gallons': 'US gal' },
  ],
  'a refrigerant log': [
    text(
      'Service Date,Site,Equipment,Refrigerant,System charge (kg),Quantity added (kg),Technician',
      '2026-09-14,Store 1,Chiller,R-410A,40,2.5,JB',
      '2026-09-28,Store 2,Cold room,R404A,12,1.5,AK',
    ),
    '4 kg',
    DAYS,
  ],
  'cylinders of LPG': [
    text(
      'Account,Delivery date,Docket,Product,Cylinders,Net weight (kg),Amount',
      '7700,2026-09-14,D1,LPG 45kg,2,90,260',
      '7700,2026-09-28,D2,LPG 45kg,1,45,130',
    ),
    '135 kg',
    DAYS,
  ],
};
