// How bills name what a period costs, in the languages of documents.ts.
import { terms } from './terms.ts';

/** The likeliest first: this period's own charges, then the bill's total, then what is to be paid. */
export const COST_LABELS = [
  terms(
    'current charges, current * charges, new charges, current bill, current month s bill, current month bill, total this bill, total for this bill, total charges, charges this period, charges for this period, charges for this * period, current month total, total monthly bill, total for this period, this cost you, current amount, total current billing',
    'total facture, total ttc, facture ttc, montant ttc, total ttc pour ce site',
    'total factura, total importe factura, importe factura, importe total',
    'rechnungsbetrag, bruttobetrag, gesamtbetrag, gesamtkosten',
    'totale kosten, totaal incl btw, factuurbedrag',
    'totale bolletta, totale fattura',
    'total da fatura, valor da fatura',
  ),
  terms(
    'total, invoice total, total amount, grand total, total including gst, total incl gst, total inc gst, total including vat, total incl vat, total inc vat',
    'summe, gesamt',
    'totaal',
    'totale',
    'valor total',
  ),
  terms(
    'amount due, total due, amount payable, total payable, net payable, to pay, balance due',
    'a payer',
    'a pagar',
    'zu zahlen, zahlbetrag',
    'te betalen',
    'da pagare',
  ),
];
/** Money of other periods. */
export const CARRIED = terms(
  'previous, prior, last, past due, overdue, arrears, outstanding, forward, opening, late, later, after, received, paid, budget, annual*, average, year, to date',
  'solde, precedent*, deja',
  'anterior, pendiente',
  'abschlag*, abschlage, vorjahr*, guthaben',
  'vorige, openstaand*, termijn*, voorschot*',
  'precedente, precedenti, insolut*, annua',
);
export const STILL_OWED = terms(
  'previous balance, previous dues, previous bill, last bill, opening balance, forward, past due, overdue, arrears, outstanding, budget, instalment*, installment*',
  'solde precedent, solde anterieur, deja regle*',
  'saldo anterior',
  'abschlag*, abschlage',
  'openstaand*, termijn*, voorschot*',
  'insolut*',
);
export const BEFORE_TAX = terms('excl*, ex, before', 'ht, hors', 'sin', 'netto, ohne');
export const PAYMENT = terms(
  'payment, payments',
  'paiement*, reglement*',
  'pago, pagos',
  'zahlung*',
  'betaling*',
  'pagament*',
);
/** What may stand beside the name of a supply on the row that gives its charges. */
export const CHARGES = terms(
  'total, charges, charge, current, service, services, natural, cost, costs, new, your',
  'naturel, montant',
  'importe',
  'kosten, summe',
  'totaal',
  'totale, spesa, naturale, energia',
);

export const ON_ACCOUNT = terms(
  'you paid, already paid, last statement, previous statement, account balance',
  'mensualite*, prelevements, acompte*',
  'a cuenta, cuotas pagadas',
  'geleistet*, bereits gezahlt',
  'reeds betaald, al betaald',
  'acconti, gia pagat*',
  'ja pago, mensalidades',
);

/** Pence or cents per litre. */
export const PER_LITRE = terms('ppl, cpl');
