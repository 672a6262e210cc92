// The units of UN/ECE Recommendations 20 and 21, which EN 16931 and Peppol use. A code that is not here is a doubt:
// among those are gross weights, and barrels and tons of other sizes.
import type { Decimal } from '../../../domain/shared/decimal.ts';

/** One of the code is `size` of the ledger's `unit`. */
export interface Measure {
  unit: string;
  size: Decimal;
}

/** Each entry is a code, with its size after `=` where that is not 1. */
const MEASURES: Record<string, string> = {
  Wh: 'WHR',
  kWh: 'KWH',
  MWh: 'MWH',
  GWh: 'GWH D32=1000',
  J: 'JOU C15=0.001',
  kJ: 'KJO E14=4.1868 K53=4.184',
  MJ: '3B',
  GJ: 'GV',
  TJ: 'D30 C68=1000 A68=1000000',
  Btu: 'BTU',
  therm: 'N71 N72',
  L: 'LTR STL DMQ DLT=0.1 CLT=0.01 MLT=0.001 CMQ=0.001 A44=10',
  hL: 'HLT',
  kL: 'K6 DMO MAL=1000',
  'US gal': 'GLL WG BLL=42 QTL=0.25 PTL=0.125 OZA=0.0078125',
  'UK gal': 'GLI QTI=0.25 PTI=0.125 OZI=0.00625',
  m3: 'MTQ SM3',
  Nm3: 'NM3',
  'thousand m3': 'R9 FF=0.1 DMA HMQ=1000 H19=1000',
  ft3: 'FTQ YDQ=27',
  CCF: 'HH',
  Mcf: 'FC',
  g: 'GRM ODG MGM=0.001 CGM=0.01 DG=0.1 DJ=10 HGM=100',
  kg: 'KGM 58 KNS ODK HKM=100',
  t: 'TNE 2U DTN=0.1 KTN=1000',
  lb: 'LBR ONZ=0.0625 CWA=100 CWI=112 LTN=2240',
  'short ton': 'STN',
};

const BY_CODE = new Map(
  Object.entries(MEASURES).flatMap(([unit, codes]) =>
    codes.split(' ').map((entry): [string, Measure] => {
      const [code = '', size = '1'] = entry.split('=');
      return [code, { unit, size }];
    }),
  ),
);

const among = (codes: string): ((code: string) => boolean) => {
  const set = new Set(codes.split(' '));
  return (code) => set.has(code);
};

export const measureOf = (code: string): Measure | undefined => BY_CODE.get(code);

/** Power, current, and reactive or apparent energy, by which only electricity is billed. Suppliers write KW for KWT. */
export const isPower = among('WTT KWT KW MAW A90 D46 KVA MVA D44 KVR MAR K5 K2 K3 MAH C79 AMP');
const isTime = among('SEC MIN HUR DAY E49 WEE MON M36 QAN SAN ANN LH 3C');
const isExtent = among('MMT CMT MTR KMT LM INH FOT YRD SMI CMK MTK FTK YDK HAR H18 ACR TKM P1 2P 4L E34 E35');

/** Time, power, distance, area, data or a percentage: what a charge is reckoned by, and never a quantity supplied. */
export const isBasisOfCharge = (code: string): boolean => isTime(code) || isPower(code) || isExtent(code);

const isSingle = among('C62 H87 EA NAR NMP NPT PCE ZZ');
/** Pieces, or the packages of Recommendation 21, which take an X: XCY is a cylinder. */
export const isPiece = (code: string): boolean => code === '' || isSingle(code) || /^X[A-Z\d]{2}$/.test(code);

/** Sets, pairs, dozens, jobs, lump sums and the like. They count things, but do not say how many containers. */
export const isLot = among('SET KT PR NPR DZN GRO CEN MIL LS LO E48 E51 E53 E54 ACT IE 1I M4 ZP RM');
