// The 62 document types that EN 16931 takes from UN/CEFACT list 1001. Peppol's are among them.

export interface DocumentType {
  /** What its quantities do. */
  effect: 'bills' | 'credits' | 'replaces' | 'adds';
  /** Written by the buyer, so it may be for energy that we sold. */
  selfBilled?: boolean;
  /** Why its quantities are no consumption. */
  setAside?: string;
  /** Why they may not be. */
  doubt?: string;
}

const MONEY = 'Its type says that it adjusts money only, so the quantity stays as first billed.';
const ADVANCE = 'It is for payment in advance, and a final invoice may bill the same energy.';
const RESTATED = 'Its type is not that of an invoice for a supply, so another document may bill the same energy.';
const PRICE = 'It may correct only the price, which would leave the quantity as it was.';

const TYPES: [codes: string, type: DocumentType][] = [
  // Commercial, metered, partial, consolidated, hire, tax, factored, lease, carriers' and construction invoices.
  ['71 82 218 219 326 331 380 385 387 388 393 394 575 623 633 780 875 876 877', { effect: 'bills' }],
  ['389 501', { effect: 'bills', selfBilled: true }],
  ['81 381 396 532', { effect: 'credits' }],
  ['261 502', { effect: 'credits', selfBilled: true }],
  // France gives the consolidated credit note to discounts on turnover.
  ['262', { effect: 'credits', doubt: PRICE }],
  ['384 472', { effect: 'replaces' }],
  ['471 473', { effect: 'replaces', selfBilled: true }],
  ['80 383', { effect: 'adds' }],
  ['527', { effect: 'adds', selfBilled: true }],
  // Financial adjustments, price variations, commission and del credere.
  ['84 295 382 390', { effect: 'adds', setAside: MONEY }],
  ['83 296 308', { effect: 'credits', setAside: MONEY }],
  // Provisional and interim requests, pro forma and prepayment invoices.
  ['203 211 325 386 500', { effect: 'bills', doubt: ADVANCE }],
  ['503', { effect: 'credits', doubt: ADVANCE }],
  // Tax and claim notices, data sheets, valuations, consignments, bank advices, and copies for customs or accounts.
  ['102 130 202 204 395 456 457 553 751 817 870 935', { effect: 'bills', doubt: RESTATED }],
  ['420 458', { effect: 'credits', doubt: RESTATED }],
];

const BY_CODE = new Map(TYPES.flatMap(([codes, type]) => codes.split(' ').map((code) => [code, type] as const)));

/** UBL has a root element for credit notes, which decides the sign whatever the code. */
export function documentType(code: string, root?: 'credits'): DocumentType {
  const doubt = `Its document type, ${code}, is not one that EN 16931 lists.`;
  const type = BY_CODE.get(code) ?? { effect: 'bills', doubt };
  return root ? { ...type, effect: root } : type;
}
