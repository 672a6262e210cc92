// Made-up bills from made-up suppliers. `records` is what each holds, as "meter activity quantity unit start end".
export const LAYOUTS = {
  'British dual fuel, gas in kWh from cubic metres': {
    supplier: 'Heron Energy Ltd',
    account: 'A-7F31C2B9',
    records: [
      '21L4385512 electricity 412.6 kWh 2026-03-03 2026-04-02',
      'E6S1188420 natural-gas 1262.4 kWh 2026-03-03 2026-04-02 estimated',
    ],
    text: `
^Heron Energy                                             Your Account Number: A-7F31C2B9
heronenergy.example                                       Bill Reference: 184422907 (4th April 2026)

^Your energy account
3rd March 2026 - 2nd April 2026
Your estimated annual cost: £1,412.20 a year for electricity
Heron Energy Ltd, registered in England. VAT number 111 2222 33
=====
^Electricity                       Supply number 1900012345678
Flexible tariff (3rd March 2026 - 2nd April 2026)
Energy Charges for Meter 21L4385512                                           About your tariff
3rd Mar 2026       18204.1 Smart meter reading                                Unit Rate      24.50p/kWh
3rd Apr 2026       18616.7 Smart meter reading                                Estimated Annual Usage     4810 kWh
Energy Used        412.6 kWh @ 24.50p/kWh             £101.09
Standing Charge    31 days @ 53.80p/day                £16.68
Subtotal of charges before VAT                        £117.77
VAT @ 5.00%                                             £5.89
Total Electricity Charges                             £123.66

^Gas                               Meter Point Reference: 7412345601
Flexible tariff (3rd March 2026 - 2nd April 2026)
Energy Charges for Meter E6S1188420
3rd Mar 2026       5120.0 Customer reading
3rd Apr 2026       5232.8 Estimated reading
Consumption        112.8 Units (m3)
Energy Used*       1262.4 kWh @ 6.10p/kWh              £77.01
Standing Charge    31 days @ 30.10p/day                 £9.33
Subtotal of charges before VAT                         £86.34
VAT @ 5.00%                                             £4.32
Total Gas Charges                                      £90.66
* 112.8 x 1.02264 x 39.4 / 3.6 = 1262.4`,
  },
  'Australian time of use with solar export': {
    supplier: 'Wattle Retail Pty Ltd',
    account: '4410 2288 19',
    invoice: '90071144',
    records: [
      '6102334455 electricity 1873.5 kWh 2026-01-14 2026-04-13',
      '6102334455 electricity 611 kWh 2026-01-14 2026-04-13 fed-in',
    ],
    text: `
^Your electricity bill                                       Tax invoice 90071144
Wattle Retail Pty Ltd ABN 00 111 222 333                     Account number      4410 2288 19
                                                             Issue date          16 Apr 26
Compare your usage
Average daily usage        20.82 kWh
Same time last year        23.10 kWh
=====
NMI 6102334455
Billing period: 14 Jan 26 to 13 Apr 26 (90 days)

New charges and credits          Time of use          Units            Price               Amount
Peak                             3pm-9pm              520.25 kWh       41.250 c/kWh       $214.60
Shoulder                         Other times          520.25 kWh       27.500 c/kWh       $143.07
Off peak                         10pm-7am             833 kWh          19.800 c/kWh       $164.93
Daily supply                                          90 days          110.00 c/day        $99.00
Solar feed-in                                         611 kWh          -5.000 c/kWh       -$30.55
Total new charges                                                                         $591.05`,
  },
  'Australian gas in megajoules, in steps': {
    supplier: 'Banksia Gas Pty Ltd',
    records: ['EA771203 natural-gas 9474 MJ 2026-05-06 2026-07-05'],
    text: `
Banksia Gas Pty Ltd                                    ^Natural gas account
Customer number 88120034                               Invoice no. G5521009

Supply period 06/05/2026 to 05/07/2026 (61 days)

Meter no.     Read type     Start read     End read     Heating value     Pressure factor     Usage MJ
EA771203      Actual              3112         3356             38.41              1.0109        9,474

Usage and supply charges          Units           Price            Amount
Step 1                            3,050 MJ        $0.0412         $125.66
Step 2                            3,050 MJ        $0.0355         $108.28
Step 3                            3,374 MJ        $0.0290          $97.85
Supply charge                     61 days         $0.8200          $50.02
Total charges                                                     $381.81`,
  },
  'German annual electricity with a change of price': {
    supplier: 'Stadtwerke Beispielau GmbH',
    account: '300411872',
    invoice: '2026-771045',
    records: ['1ESY1160443 electricity 14320 kWh 2025-01-01 2025-12-31'],
    text: `
Stadtwerke Beispielau GmbH, Am Werk 1, 12345 Beispielau          Vertragskonto: 300411872
                                                                 Rechnungsnummer: 2026-771045
^Ihre Stromrechnung                                              Rechnungsdatum: 14.01.2026

Abrechnungszeitraum vom 01.01.2025 bis 31.12.2025
Ihr Verbrauch im Vorjahr betrug 13.870 kWh.
=====
Zählernummer: 1ESY1160443
Zeitraum                      Zählerstand alt     Zählerstand neu     Differenz     Faktor       Verbrauch
01.01.2025 - 30.06.2025                 8.114               8.480           366         20       7.320 kWh
01.07.2025 - 31.12.2025                 8.480               8.830           350         20       7.000 kWh

Arbeitspreis     01.01.2025 - 30.06.2025       7.320 kWh      28,40 ct/kWh        2.078,88 €
Arbeitspreis     01.07.2025 - 31.12.2025       7.000 kWh      26,90 ct/kWh        1.883,00 €
Stromsteuer      01.01.2025 - 31.12.2025      14.320 kWh       2,05 ct/kWh          293,56 €
Grundpreis       01.01.2025 - 31.12.2025        365 Tage     120,00 €/Jahr          120,00 €
Nettobetrag                                                                       4.375,44 €
Umsatzsteuer 19 %                                                                   831,33 €
Rechnungsbetrag                                                                   5.206,77 €`,
  },
  'German gas by state number and calorific value': {
    supplier: 'Talgas Versorgung AG',
    records: ['7GMT0088121 natural-gas 19836 kWh 2025-03-16 2026-03-15'],
    text: `
Talgas Versorgung AG                                  ^Jahresabrechnung Erdgas
Kundennummer 5500912                                  Rechnungs-Nr. 88104417

Lieferzeitraum: 16.03.2025 - 15.03.2026

Zähler-Nr. 7GMT0088121
Zählerstand am 16.03.2025 (abgelesen)                  10.412 m³
Zählerstand am 15.03.2026 (abgelesen)                  12.262 m³
Verbrauch                                               1.850 m³
Zustandszahl                                              0,9521
Brennwert                                          11,262 kWh/m³
Energiemenge                                          19.836 kWh

Arbeitspreis            19.836 kWh x 9,12 ct/kWh             1.809,04 EUR
Grundpreis                                                     150,00 EUR
Summe netto                                                  1.959,04 EUR`,
  },
  'Dutch electricity and gas, with power returned': {
    supplier: 'Molenstroom B.V.',
    account: '20455871',
    invoice: '7001238841',
    records: [
      'E0051007 electricity 3150 kWh 2025-02-01 2026-01-31',
      'E0051007 electricity 840 kWh 2025-02-01 2026-01-31 fed-in',
      'G0039221 natural-gas 1104 m3 2025-02-01 2026-01-31',
    ],
    text: `
Molenstroom B.V.                                   Klantnummer        20455871
^Jaarafrekening                                    Factuurnummer      7001238841
                                                   Factuurdatum       9 februari 2026
Periode 1 februari 2025 t/m 31 januari 2026

Elektriciteit
Meternummer E0051007
Telwerk                   Beginstand      Eindstand        Verbruik
Normaal                       11.204         12.954       1.750 kWh
Dal                            9.870         11.270       1.400 kWh
Teruglevering                  2.100          2.940         840 kWh

Levering normaal          1.750 kWh       € 0,14200        € 248,50
Levering dal              1.400 kWh       € 0,12100        € 169,40
Teruglevering               840 kWh       € 0,05000        € -42,00
Energiebelasting          2.310 kWh       € 0,10150        € 234,47

Gas
Meternummer G0039221
Telwerk                   Beginstand      Eindstand        Verbruik
Gas                            6.310          7.414        1.104 m³

Levering gas               1.104 m³       € 0,58000        € 640,32
Energiebelasting           1.104 m³       € 0,57800        € 638,11`,
  },
  'French peak and off-peak hours, with units only in headings': {
    supplier: 'Lumière du Val SAS',
    invoice: '410 552 871',
    records: ['14 522 870 331 902 electricity 2318 kWh 2026-02-12 2026-04-11'],
    text: `
Lumière du Val SAS                                ^Votre facture d'électricité
N° client : 6 004 118 227                         Facture n° 410 552 871 du 14 avril 2026
Point de livraison : 14 522 870 331 902

Abonnement                                                          Prix €/mois     Montant €HT
9 kVA du 12/04/26 au 11/06/26                                             15,20           30,40

Consommation                                Relevé début    Relevé fin    Conso kWh    Prix €/kWh    Montant €HT
Heures pleines du 12/02/26 au 11/04/26            31 207        32 715        1 508        0,1712         258,17
Heures creuses du 12/02/26 au 11/04/26            18 440        19 250          810        0,1288         104,33
Accise sur l'électricité                                                      2 318        0,0210          48,68
Total hors TVA                                                                                            441,58`,
  },
  'Spanish three periods': {
    supplier: 'Solana Comercializadora, S.L.',
    invoice: 'FE26-0041877',
    records: ['ES0021000011223344AB electricity 486 kWh 2026-05-08 2026-06-06'],
    text: `
Solana Comercializadora, S.L. CIF B00000000             ^Factura de electricidad
Nº de factura: FE26-0041877                             Fecha de emisión: 11 de junio de 2026
Periodo de facturación: del 08/05/2026 al 07/06/2026 (30 días)
CUPS: ES0021000011223344AB

Potencia facturada
Punta            4,6 kW x 30 días x 0,082100 €/kW día             11,33 €
Valle            4,6 kW x 30 días x 0,021400 €/kW día              2,95 €
Energía facturada
P1               131 kWh x 0,192300 €/kWh                         25,19 €
P2               124 kWh x 0,141100 €/kWh                         17,50 €
P3               231 kWh x 0,102800 €/kWh                         23,75 €
Total                                                             80,72 €

Su consumo medio diario ha sido de 16,20 kWh. Su consumo acumulado del último año ha sido de 5.710 kWh.`,
  },
  'American statement with tiers in two seasons': {
    supplier: 'Cedar Valley Electric Cooperative',
    records: ['1009447120 electricity 742 kWh 2026-05-12 2026-06-10'],
    text: `
^Cedar Valley Electric Cooperative                           ^Statement
PO Box 100, Cedar Falls, IA 50613                            Account No: 5512009834-7
                                                             Statement Date: 06/12/2026
Details of Electric Charges                                  Service Information
05/12/2026 - 06/10/2026 (30 billing days)                    Meter #                  1009447120
                                                             Total Usage              742.000000 kWh
05/12/2026 - 05/31/2026
Tier 1 Allowance       210.00 kWh (20 days x 10.5 kWh/day)
Tier 1 Usage           210.000000 kWh @ $0.31200       $65.52
Tier 2 Usage           284.670000 kWh @ $0.39100       111.31
06/01/2026 - 06/10/2026
Tier 1 Allowance       135.00 kWh (10 days x 13.5 kWh/day)
Tier 1 Usage           135.000000 kWh @ $0.31200       $42.12
Tier 2 Usage           112.330000 kWh @ $0.39100        43.92
Total Electric Charges                                $262.87`,
  },
  'American city bill with water, and no rates': {
    supplier: 'Marlow City Utilities',
    records: ['E44871 electricity 1840 kWh 2026-07-02 2026-08-02', 'G20913 natural-gas 37 CCF 2026-07-02 2026-08-02'],
    text: `
^Marlow City Utilities                                       Account Number     Bill Date      Due Date
200 Main St, Marlow, TN 37000                                104-22871-02       08/06/2026     08/21/2026

                          Service Dates                Meter Readings
Service      Meter        From         To              Previous      Present      Mult      Usage           Charge
Electric     E44871       07/02/26     08/03/26            7712         7758        40      1840 kWh        212.40
Gas          G20913       07/02/26     08/03/26            2204         2241         1      37 CCF           48.15
Water        W88112       07/02/26     08/03/26             911          923         1      12 CCF           39.80
Sewer                                                                                                        44.10
Total Current Charges                                                                                       344.45`,
  },
  'two meters and no grand total': {
    records: [
      'K7710021 electricity 8200 kWh 2026-09-01 2026-09-30',
      'K7710588 electricity 3105 kWh 2026-09-01 2026-09-30',
    ],
    text: `
^Tern Business Power Ltd                                 ^Invoice
Invoice number 55120087                                  Account number 900412
Supply period 1 - 30 September 2026

Meter serial K7710021
Total consumption 8,200 kWh
Unit charge            8,200 kWh         21.400p          £1,754.80
Climate levy           8,200 kWh          0.775p             £63.55

Meter serial K7710588
Total consumption 3,105 kWh
Unit charge            3,105 kWh         21.400p            £664.47
Climate levy           3,105 kWh          0.775p             £24.06
Total before VAT                                          £2,506.88`,
  },
  'a sentence, a history table and nothing to check': {
    records: ['- electricity 963 kWh 2025-12-18 2026-01-19'],
    text: `
^Prairie Light Company                                    Account 77-120-4418
Billing date Jan 22, 2026
Service from Dec 18 to Jan 19
This month you used 963 kWh of electricity.
Amount due $131.07

Usage history
Month        kWh
Dec 25      1012
Nov 25       870
Oct 25       655`,
  },
  'a dial that has gone past its last digit': {
    records: ['88120 electricity 450 kWh 2026-02-10 2026-03-11'],
    text: `
^Lakeside Power Company                       Account number 3310098
Meter number 88120
Previous reading      Feb 10, 2026          99,800
Present reading       Mar 12, 2026             250
kWh used                                       450
Energy charge                               $58.50`,
  },
  'district heat in megawatt hours': {
    records: ['WZ-40112 heat 18.42 MWh 2026-01-01 2026-01-31'],
    text: `
Wärmenetz Nordhang GmbH                               ^Rechnung Fernwärme
Rechnungsnummer 260144                                Kundennummer 10877
Abrechnungszeitraum 01.01. - 31.01.2026
Zählernummer WZ-40112

Position                     Menge      Einheit         Preis         Betrag
Arbeitspreis                18,420      MWh             96,50       1.777,53
Leistungspreis                  60      kW               3,10         186,00
Summe netto                                                         1.963,53`,
  },
  'bulk diesel with duty on the same litres': {
    supplier: 'Moor Fuels Limited',
    records: ['- diesel 2450 L 2026-08-19 2026-08-19'],
    text: `
^Moor Fuels Limited                                      ^Sales invoice
VAT Reg No 222 3333 44                                   Invoice No       771203
Invoice to                                               Invoice Date     21/08/2026
Quarry Haulage Ltd                                       Account No       QUA004
                                                         Delivery Date    19/08/2026

Description                       Quantity      Unit         Price (ppl)            Net
Ultra low sulphur diesel             2,450      Litres             61.20       1,499.40
Fuel duty on diesel                  2,450      Litres             52.95       1,297.28
AdBlue 10 L                              4      Each             1450.00          58.00
Net total                                                                      2,854.68`,
  },
  'a fuel card with a row for each fill': {
    records: [
      '- diesel 62.4 L 2026-06-03 2026-06-03',
      '- petrol 41.05 L 2026-06-17 2026-06-17',
      '- diesel 70 L 2026-06-24 2026-06-24',
    ],
    text: `
Route Carte SAS                                        ^Facture
N° de facture 26061188                                 N° client 440187

Date            Station            Produit              Litres      Prix unitaire       Montant
03/06/2026      Valmont Nord       Gazole                62,40              1,712        106,83
17/06/2026      Aire des Pins      Sans plomb 95         41,05              1,829         75,08
24/06/2026      Valmont Nord       Gazole                70,00              1,698        118,86
24/06/2026      Valmont Nord       Lavage                    1              9,000          9,00
Total TTC                                                                                309,77`,
  },
  'German cylinders under a delivery heading': {
    records: ['- shielding-gas 35.4 m3 2026-04-08 2026-04-08', '- lpg 66 kg 2026-04-22 2026-04-22'],
    text: `
Rheintal Gase GmbH                                     ^Rechnung
Rechnungs-Nr. 9044120                                  Kunden-Nr. 118842
Rechnungsdatum 30.04.2026

Pos     Bezeichnung                              Geliefert     Leergut     Einzelpreis       Betrag
Lieferschein 55120 vom 08.04.2026
1       Schutzgas 82/18, 50 l, 11,8 m³                   3           2           74,00       222,00
Lieferschein 55391 vom 22.04.2026
2       Propan 11 kg                                     6           6           24,50       147,00
3       Flaschenmiete Propan 11 kg                       6                        3,00        18,00
4       Gefahrgutzuschlag                                2                       12,00        24,00
Summe netto                                                                                  411,00`,
  },
  'propane by the gallon': {
    records: ['- lpg 212.6 US gal 2026-01-15 2026-01-15'],
    text: `
^Hilltop Propane Inc                                   ^Invoice
44 Depot Rd, Milton, VT 05468                          Invoice # 300871
                                                       Account # 18842
Date           Description                 Gallons       Price/Gal        Amount
01/15/2026     Propane delivery              212.6          2.8990        616.33
01/15/2026     Hazmat fee                                                  11.95
Total                                                                     628.28`,
  },
  'units that are never called kWh, and reading dates apart from the readings': {
    records: ['40771180 electricity 612 kWh 2026-03-05 2026-04-03'],
    text: `
^Coastal Electricity Supply Company Limited                  ^Electricity bill
Consumer number 1700441288                                   Bill date 08-04-2026
Previous reading date      05-03-2026                        Due date 23-04-2026
Current reading date       04-04-2026
Next reading date          05-05-2026


Meter no        Current reading       Previous reading       Multiplier       Units consumed
40771180                 20,914                 20,302                1                  612

Energy charges                     4,120.50
Fixed charges                        240.00
Total                              4,360.50`,
  },
  'a landlord who bills by the calendar month': {
    records: ['- electricity 5310 kWh 2026-02-01 2026-02-28'],
    text: `
^Harbour Estates Ltd                                   ^Invoice
Invoice no 2210                                        Invoice date 13 March 2026
Billing period: February 2026

Description                         Qty (kWh)          Unit price          Amount
Electricity recharge, unit 4            5,310                0.26        1,380.60
Service charge                                                             300.00
Total                                                                    1,680.60`,
  },
  'American commercial, with demand and a usage table': {
    records: ['320118842 electricity 48960 kWh 2026-10-07 2026-11-04'],
    text: `
^Ridge Power and Light Company                                    Account number 9100 4412 8871
PO Box 10, Salem, NC 27000                                        Bill date Nov 9, 2026
                                                                  For service Oct 7 - Nov 4
Your usage snapshot                                               29 days
                     Current Month       Nov 2025       12-Month Usage       Avg Monthly Usage
Electric (kWh)              48,960         51,200              640,320                  53,360
=====
Current electric usage for meter number 320118842
Actual reading on Nov 4                       7,418
Previous reading on Oct 7                   - 7,112
Meter multiplier                              x 160
Energy used                              48,960 kWh
Billed kW                                 131.20 kW

Basic customer charge                                             $28.00
Energy charge
First 3,000 kWh @ $0.11200                                        336.00
Next 45,960 kWh @ $0.07400                                      3,401.04
Demand 131.20 kW @ $4.1000                                        537.92
Fuel rider 48,960 kWh @ $0.00310                                  151.78
Total current charges                                          $4,454.74`,
  },
  'American gas, with the steps of the sum listed downward': {
    records: ['7741209 natural-gas 86 therm 2025-12-09 2026-01-08'],
    text: `
^Harbor Gas Company                                    Account number: 44-1200-8871-0003-1
PO Box 20, Albany, NY 12000
Your gas charges
These charges are for the gas you used (supply) and getting that gas to you (delivery).
Gas you used during this 31 day billing period from Dec 09, 2025 to Jan 09, 2026
Meter# 7741209
Jan 09, 26 actual reading                       4471
Dec 09, 25 estimated reading                   -4388
Usage in ccf                                  83 ccf
Therm conversion factor                       X1.036
Your gas use                               86 therms

Supply 86 therms @61.2000¢/therm                           $52.63
Basic service charge (includes first 3.1 therms)           $31.00
Remaining 82.9 therms @152.1000¢/therm                    $126.09
Total gas charges                                         $209.72`,
  },
  'French gas, in cubic metres and kilowatt hours': {
    records: ['21453300991872 natural-gas 4592 kWh 2025-11-03 2026-01-04'],
    text: `
Flamme Bleue SA                                   ^Facture de gaz naturel
Référence client : 300 118 442                    N° de facture : 120007744120
PCE : 21453300991872

                                Ancien index     Nouvel index     Volume m3     Coefficient de conversion     Conso kWh
Du 03/11/25 au 04/01/26                 8120             8530           410                         11,20          4592

Consommation du 03/11/25 au 30/11/25             1 890 kWh        0,07810 €/kWh          147,61 €
Consommation du 01/12/25 au 04/01/26             2 702 kWh        0,08120 €/kWh          219,40 €
Accise sur le gaz                                4 592 kWh        0,01716 €/kWh           78,80 €
Total HT                                                                                 445,81 €
Consommation annuelle de référence : 17 400 kWh`,
  },
  'British day and night registers, one reading estimated': {
    records: ['S09B41177 electricity 7405 kWh 2026-04-01 2026-06-30 estimated'],
    text: `
^Fenland Business Energy Ltd                           ^VAT invoice
Account number 60011872                                Invoice number 8841002
Bill period 01 Apr 26 to 30 Jun 26

Meter serial number S09B41177
Register       Previous read         Present read         kWh used        Pence per kWh          Charge
Day                  44120 A              49935 E             5815                27.10       £1,575.87
Night                12004 A              13594 E             1590                18.40         £292.56
Climate Change Levy                                           7405                0.775          £57.39
Total excluding VAT                                                                           £1,925.82
A = actual reading, E = estimated reading`,
  },
  'cylinders whose figures stand under their names': {
    records: ['- oxygen 21.4 m3 2026-05-04 2026-05-04', '- refrigerant-r410a 11.3 kg 2026-05-04 2026-05-04'],
    text: `
^Vale Welding Supplies Ltd                             ^Invoice
Invoice number 40118                                   Invoice date 04/05/2026

Item                                 Qty          Price          Amount

Oxygen, industrial, 10.7 m3
OX-107                                 2          48.00           96.00
Refrigerant R410A 11.3 kg
RF-410                                 1         310.00          310.00
Argon regulator, two gauges
EQ-001                                 1          85.00           85.00
Subtotal                                                         491.00`,
  },
  'a credit note for metered energy': {
    corrects: '55120087',
    records: ['K7710021 electricity -8200 kWh 2026-09-01 2026-09-30'],
    text: `
^Tern Business Power Ltd                                 ^Credit note
Credit note number CR-1187                               Account number 900412
Original invoice 55120087
Supply period 01/09/2026 to 30/09/2026

Meter serial K7710021
Electricity            8,200 kWh         21.400p          £1,754.80
Total credit                                              £1,754.80`,
  },
};
