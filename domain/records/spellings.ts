// One invoice, supplier or channel is spelled in many ways. These keys are equal where the thing is the same.
import { remembering, unique } from '../shared/collections.ts';

const PUNCTUATION = /[^\p{L}\p{N}]+/gu;
const bare = (text: string): string => text.normalize('NFKC').toLowerCase().replace(PUNCTUATION, '');

const NO_NUMBER =
  /^(0*|x+|na|nan|nil|none|null|no|tb[acd]|unknown|pending|missing|various|notapplicable|notavailable|notknown|no(invoice|number|inv|ref)|ka|nvt|cash|receipt|manual|est|estimated?)$/;

/** Empty where there is no number, as for "N/A". */
export function invoiceKey(invoice: string | undefined): string {
  if (!invoice) return '';
  // A spreadsheet may have made 1001 into 1001.0.
  const key = bare(invoice.endsWith('.0') ? invoice.replace(/^(\d+)\.0$/, '$1') : invoice);
  return NO_NUMBER.test(key) ? '' : key.replace(/(?<!\d)0+(?=\d)/g, '');
}

/** A number as loosely written: the zeros after punctuation may be padding, and a scan reads 0 as O. */
export const looseNumber = (invoice: string): string =>
  invoiceKey(invoice.replace(/(?<=\d)o(?=\d)/gi, '0').replace(/(?<!\d)0+(?=\d)/g, ''));

/** A number, and those that it may be a variant of: "INV-1042-1" of "INV-1042", and that of "1042". */
export function stemsOf(invoice: string): string[] {
  const bases = [invoice, invoice.replace(/(?<=\d)(\W*\p{L}+\d?|\W+\d)$/u, '')];
  return unique(bases.flatMap((base) => [base, base.replace(/^\D+/, '')]).map(looseNumber)).filter(Boolean);
}

export const areLookalikes = (a: string, b: string): boolean =>
  stemsOf(a).includes(looseNumber(b)) || stemsOf(b).includes(looseNumber(a));

const WHOLE_METER = /^(((sub|grand)?total|gesamt|totaal|summe).*|all|sum|na|none)$/;
const WITH_FILLER =
  /^(?:on(?=peak))?((?:off|mid)?peak|shoulder|day|night|general|anytime|controlledload\d?)(?:usage|use|consumption|rate|energy|kwh)?$/;
const channelKeyOf = remembering((channel) => bare(channel).replace(WHOLE_METER, '').replace(WITH_FILLER, '$1'));

/** Empty for the whole meter, as for "Total". */
export const channelKey = (channel: string | undefined): string => (channel ? channelKeyOf(channel) : '');

const LEGAL_FORM =
  /( (pty|ltd|limited|plc|llc|llp|lp|inc|incorporated|corp|corporation|co|company|gmbh|mbh|ag|kg|se|sa|sas|sarl|sl|slu|spa|srl|bv|nv|ab|as|asa|oy|oyj|aps|lda|pte|and))+$/;

const wordsOf = remembering((supplier) =>
  supplier
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}.'’/]/gu, '')
    .replace(PUNCTUATION, ' ')
    .trim()
    .replace(/^the /, '')
    .replaceAll(' and ', ' ')
    .replace(LEGAL_FORM, ''),
);

export const supplierKey = (supplier: string | undefined): string =>
  supplier ? wordsOf(supplier).replaceAll(' ', '') : '';

/** A name that is left out agrees with any, and a short name with the longer one that it begins. */
export function suppliersAgree(a: string | undefined, b: string | undefined): boolean {
  if (!a || !b || a === b || supplierKey(a) === supplierKey(b)) return true;
  const [one, other] = [`${wordsOf(a)} `, `${wordsOf(b)} `];
  return one.startsWith(other) || other.startsWith(one);
}

export interface Party {
  supplier?: string;
  account?: string;
}

/** Accounts are spelled as freely as invoice numbers are. */
export const accountsAgree = (a: string | undefined, b: string | undefined): boolean =>
  !a || !b || a === b || !invoiceKey(a) || !invoiceKey(b) || invoiceKey(a) === invoiceKey(b);

export const partiesAgree = (a: Party, b: Party): boolean =>
  suppliersAgree(a.supplier, b.supplier) && accountsAgree(a.account, b.account);
