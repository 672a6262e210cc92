// What a bill does to an earlier invoice that it names. E-invoices and PDFs share this rule.
import type { ReadRecord } from '../../domain/records/record.ts';
import { fold, terms } from './terms.ts';

/** `unclear` calls the earlier invoice its original, and says no more. */
export type Relation = 'replaces' | 'adds' | 'mentions' | 'unclear';

const DEBIT_NOTE = terms(
  'debit note, debit memo, supplementary invoice, additional invoice, in addition to invoice',
  'note de debit, facture complementaire',
  'nota de debito, nota de cargo, factura complementaria',
  'belastungsanzeige, nachberechnung, nachbelastung',
  'debetnota, aanvullende factuur',
  'nota di debito, fattura integrativa',
);
const REPLACES = terms(
  'replaces, replacing, supersedes, cancels, corrects, amends, replacement for, replacement of, correction of, in place of',
  'remplace, rectifie, annule',
  'sustituye, rectifica, reemplaza, anula, rectificada',
  'ersetzt, korrigiert, storniert',
  'vervangt, corrigeert, ter vervanging',
  'sostituisce, rettifica, annulla',
  'substitui, retifica, cancela',
);
const REBILL = terms(
  'rebill, re bill, rebilled, reissued, re issued, corrective invoice',
  ...['corrected', 'amended', 'revised', 'replacement'].map(
    (word) => `${word} invoice, ${word} tax invoice, ${word} bill`,
  ),
  'facture rectificative, facture corrigee',
  'factura rectificativa, factura corregida',
  'korrekturrechnung, rechnungskorrektur, korrigierte rechnung, berichtigte rechnung',
  'correctiefactuur, correctienota, gecorrigeerde factuur, vervangende factuur',
  'fattura rettificativa',
  'fatura retificativa',
);
const ORIGINAL = terms(
  'original',
  'origine, initiale',
  'ursprungs*, original*',
  'oorspronkelijke, originele',
  'originale, originaria',
);
const PAYMENT = terms(
  'payment*, paid, deposit, remittance',
  'paiement, reglement, acompte',
  'pago, anticipo',
  '*zahlung*, bezahlt',
  'betaling*, betaald, voorschot',
  'pagamento, acconto',
);
const DENIED = terms('not, never, if, may', 'pas, si', 'nicht, kein*, wenn, falls', 'niet, geen, indien');

/** `passages` are the bill's notes or rows. Only a sentence that names the invoice, or a kind of document, decides. */
export function relationTo(invoice: string, passages: readonly string[]): Relation {
  const sentences = passages.flatMap((text) => text.split(/(?<=\p{L}{4}|\d)[.;!]\s+/u)).map(fold);
  const stated = sentences.filter((sentence) => !DENIED.in(sentence));
  const names = (sentence: string): boolean => ` ${sentence} `.includes(` ${fold(invoice)} `);
  const naming = sentences.filter(names);
  if (stated.some((sentence) => names(sentence) && REPLACES.in(sentence))) return 'replaces';
  if (naming.length > 0 && naming.every((sentence) => PAYMENT.in(sentence))) return 'mentions';
  if (stated.some((sentence) => DEBIT_NOTE.in(sentence))) return 'adds';
  if (stated.some((sentence) => REBILL.in(sentence))) return 'replaces';
  return naming.some((sentence) => ORIGINAL.in(sentence) || REPLACES.in(sentence)) ? 'unclear' : 'mentions';
}

export interface EarlierInvoice {
  invoice: string;
  relation: Relation;
}

/** What a record says of it. A quantity below zero takes from the invoice, whatever the wording. */
export function linkTo(earlier: EarlierInvoice | undefined, quantity: string): Pick<ReadRecord, 'corrects' | 'adds'> {
  if (!earlier) return {};
  if (quantity.startsWith('-')) return { corrects: earlier.invoice };
  if (earlier.relation === 'mentions') return {};
  return earlier.relation === 'adds' ? { corrects: earlier.invoice, adds: true } : { corrects: earlier.invoice };
}

export const unclearRelation = (invoice: string): string =>
  `It names invoice ${invoice}, and does not say whether it replaces that invoice. The proposal replaces it.`;
