// What documents call themselves and their fields: English, French, Spanish, German, Dutch, Italian, Portuguese.
import { terms } from './terms.ts';

export const TITLES = {
  credit: terms(
    'credit note, credit memo, credit invoice, adjustment note, credit adjustment note, tax credit note, tax adjustment note, credit advice',
    'avoir, facture d avoir, note de credit',
    'nota de credito, factura de abono, nota de abono',
    'gutschrift, stornorechnung, storno',
    'creditnota, creditfactuur, credit nota',
    'nota di credito, nota di accredito',
  ),
  invoice: terms(
    'invoice, tax invoice, vat invoice, sales invoice, rental invoice, copy invoice, bill',
    'facture',
    'factura',
    '*rechnung',
    '*factuur, *nota, *afrekening',
    'fattura, bolletta',
    'fatura, nota fiscal',
  ),
  'purchase-order': terms(
    'purchase order, order confirmation, order acknowledgement, sales order',
    'bon de commande, confirmation de commande',
    'orden de compra, pedido de compra, pedido',
    'bestellung, auftragsbestatigung',
    'inkooporder, bestelbon, orderbevestiging',
    'ordine di acquisto, conferma d ordine',
    'ordem de compra, nota de encomenda',
  ),
  quote: terms(
    'quote, quotation, pro forma invoice, proforma invoice',
    'devis',
    'presupuesto',
    'angebot',
    'offerte',
    'preventivo',
    'orcamento',
  ),
  remittance: terms(
    'remittance advice, payment advice, payment receipt',
    'avis de paiement, avis de virement',
    'aviso de pago',
    'zahlungsavis',
    'betaalspecificatie',
    'avviso di bonifico',
  ),
  statement: terms(
    'statement, statement of account, account statement, customer statement, monthly statement, payment reminder, overdue notice',
    'releve de compte, lettre de relance',
    'extracto de cuenta, estado de cuenta',
    'kontoauszug, mahnung, zahlungserinnerung',
    'rekeningoverzicht, aanmaning, betalingsherinnering',
    'estratto conto, sollecito di pagamento',
    'extrato de conta',
  ),
  'delivery-note': terms(
    'delivery note, delivery docket',
    'bon de livraison',
    'albaran',
    'lieferschein',
    'pakbon',
    'documento di trasporto',
    'guia de remessa',
  ),
  instalment: terms(
    'instalment invoice, installment invoice, instalment notice, instalment plan, payment schedule',
    'echeancier, facture d acompte, calendrier de paiement',
    'abschlagsrechnung, abschlagsplan, abschlagsanforderung',
    'voorschotnota, voorschotfactuur, termijnnota, termijnfactuur',
    'piano di rateizzazione',
  ),
};

const numbered = (nouns: string, marks: string): string =>
  nouns
    .split(', ')
    .flatMap((noun) => marks.split(', ').map((mark) => mark.replace('_', noun)))
    .join(',');
const english = (nouns: string): string =>
  numbered(nouns, '_ number, _ no, _ nr, _ num, _ #, _ id, _ ref, _ reference');
const romance = (nouns: string): string =>
  numbered(nouns, 'no _, no de _, n de _, no du _, numero de _, numero du _, num _, _ no, _ n, _ numero');
const germanic = (nouns: string): string => numbered(nouns, '_nummer, _nr, _ nummer, _ nr');

/** The labels of each field, likeliest first. */
export const LABELS = {
  invoice: [
    terms(
      english('invoice, bill, credit note, adjustment note, credit memo, credit'),
      `${romance('facture, avoir')}, facture du no`,
      romance('factura, abono'),
      germanic('rechnungs, rechnung, gutschrifts, gutschrift, beleg'),
      germanic('factuur, nota, creditnota'),
      romance('fattura, fattura elettronica, bolletta, fatura, nota fiscal'),
    ),
    terms(
      english('document, statement, receipt'),
      'invoice, credit note, facture, avoir, factura, rechnung, gutschrift, factuur, fattura, fatura',
    ),
  ],
  corrects: [
    terms(
      numbered(
        'original, against, replaces, cancels, corrects, reverses, credit for, related, applies to, relates to, reference, credited',
        '_ invoice, _ tax invoice, _ bill, _ invoice no, _ invoice number, _ invoice #, _ tax invoice no, _ bill number',
      ),
      numbered('facture d origine, facture initiale, remplace la facture, annule la facture, sur facture', '_, _ no'),
      numbered('factura original, factura rectificada, rectifica la factura, sustituye a la factura', '_, _ no'),
      numbered('ursprungsrechnung, originalrechnung, zu rechnung, zur rechnung, ersetzt rechnung', '_, _ nr'),
      numbered(
        'fattura originale, sostituisce la fattura, rettifica la fattura, fatura original, substitui a fatura',
        '_, _ n, _ no',
      ),
      numbered('oorspronkelijke factuur, originele factuur, betreft factuur, vervangt factuur', '_, _ nr'),
    ),
  ],
  account: [
    terms(
      `${english('account, acct, a c')}, customer account`,
      `${romance('compte')}, compte de facturation`,
      romance('cuenta'),
      `${germanic('vertragskonto, kundenkonto')}, vertragskonto, kundenkonto`,
    ),
    terms(
      `${english('customer, client, consumer')}, account`,
      `${romance('client')}, reference client`,
      `${romance('cliente')}, codigo de cliente, codice cliente, no do cliente, codigo do cliente`,
      germanic('kunden'),
      germanic('klant, debiteur, debiteuren, relatie'),
    ),
    terms(
      english('contract'),
      `${romance('contrat')}, votre contrat`,
      `${romance('contrato')}, contrato`,
      germanic('vertrags'),
      germanic('contract'),
    ),
  ],
  meter: [
    terms(
      `${english('meter, meter serial')}, meter, meter serial, msn`,
      `${romance('compteur')}, compteur, identifiant de comptage`,
      `${romance('contador, medidor, contatore')}, contador, medidor, matricola, matricola contatore`,
      `${germanic('zahler')}, zahler`,
      germanic('meter'),
      // Nordic e-invoices name meters in free text.
      'matare, matarnr, malernr',
    ),
    terms(
      `${english('supply, supply point')}, nmi, mirn, dpi, mpan, mprn, gprn, icp, esi id, esiid, pod id`,
      'pdl, rae, ref acheminement, ref acheminement electricite, prm, pce, point de livraison, reference acheminement',
      'cups',
      'zahlpunkt, zahlpunktbezeichnung, marktlokation, marktlokations id, malo id, messlokation',
      'ean, ean code, eancode',
      'pod, pdr',
      'cpe, cui, instalacao, unidade consumidora',
    ),
  ],
  issued: [
    terms(
      'invoice date, bill date, billing date, issue date, date of issue, issued, issued date, date issued, statement date, print date, document date, tax point',
      'date de facture, date de facturation, date d emission, facture du',
      'fecha de emision, fecha factura, fecha de factura, fecha emision factura',
      'rechnungsdatum, belegdatum',
      'factuurdatum, notadatum',
      'data fattura, data emissione, data di emissione, emessa il',
      'data de emissao, emissao',
    ),
  ],
};

export const DATE = terms('date, dated', 'le', 'fecha', 'datum', 'data');
/** Between a document's number and its date. */
export const DATED = terms('dated', 'du', 'de', 'vom', 'van', 'del');
export const NOT_OWN = terms(
  'original, previous, last, prior, due, next, order, bank, bsb, iban, sort code, eft, payment',
  'precedente, prochaine, bancaire, echeance',
  'anterior, bancaria, vencimiento',
  'bank*, fallig*',
  'vorige, verval*',
  'scadenza, precedente',
  'vencimento',
);
/** Dates with these words beside them are not those of the supply that is billed. */
export const OTHER_DATES = terms(
  'next, due, annual*, payment*, pay by, paid, contract*, valid*, expir*, effective, since, as of, tariff end*',
  'prochain*, echeance, annuel*, paiement, prelevement, contrat, depuis, souscri*',
  'proxim*, vencimiento, anual, pago, contrato, vigencia',
  'nachste*, fallig*, zahlung*, abschlag*, vertrag*, *laufzeit, gultig*',
  'volgende, verval*, betaling*, looptijd',
  'prossim*, scadenza, annuo, annua, pagament*, contratto, attivazione, inizio fornitura, validita',
  'vencimento*, validade',
);
export const DELIVERY_DATE = terms(
  'delivery, delivered, docket, del date, supplied, supply date, date of supply, returned',
  'livraison, livre, bl',
  'entrega, albaran',
  'liefer*, leistungsdatum',
  'lever*, geleverd, pakbon',
  'consegna',
);
export const PERIOD = terms(
  'period, billing cycle, service dates, service from, usage from, charges for, for service, covers, bill for, billing month, bill month, production month, delivery month, flow month, service month, account month, month of, read dates, billing dates, bill dates, dates of service',
  'periode, consommation du',
  'periodo',
  '*zeitraum',
  '*periode',
  'competenza, mese di riferimento',
  'referente a, mes de referencia, mes ano, conta mes',
);
export const RANGE_JOINT = terms(
  'to, through, thru, until, and',
  'au, et',
  'a, al, hasta, y',
  'bis, bis zum',
  't m, tm, tot, tot en met',
  'ate',
);
export const PERIOD_START = terms(
  'from, start, start date, from date, previous read date',
  'du, debut',
  'desde',
  'von, vom, beginn',
  'van, vanaf, begindatum',
  'dal',
);
export const PERIOD_END = terms(
  'to, end, end date, to date, present read date, current read date',
  'au, fin',
  'hasta',
  'bis, ende',
  'tot, t m, einddatum',
  'al',
  'ate',
);
export const DAYS = terms('days, billing days, service days', 'jours', 'dias', 'tage, tagen', 'dagen', 'giorni, gg');
export const DAYS_ALLOWED = terms(
  'within, terms, net, payable, overdue, after',
  'sous, delai',
  'plazo',
  'innerhalb, zahlungsziel',
  'binnen',
  'entro',
  'prazo',
);

export const TOTAL = terms(
  '*total, totals, amount due, balance due, amount payable, net amount, net value, net adjustment, carried forward, brought forward, current charges, new charges, to pay',
  'a payer, montant ht, montant ttc, report',
  'base imponible, a pagar',
  '*summe, gesamt*, nettobetrag, bruttobetrag, rechnungsbetrag, netto, brutto, ubertrag',
  '*totaal*, te betalen',
  'totale, da pagare, imponibile',
);
export const OWED = terms(
  'due, balance, forward, to pay',
  'a payer, solde',
  'a pagar',
  'ubertrag',
  'te betalen',
  'da pagare',
);
export const TAX = terms(
  'gst, vat, tax, taxes, hst',
  'tva',
  'iva, igic',
  'mwst, ust, umsatzsteuer, mehrwertsteuer',
  'btw',
  'icms',
);

export const LEGAL_FORM = terms(
  'ltd, limited, llc, lp, inc, plc, corp, corporation, company, cooperative, co op',
  'sa, s a, sas, sarl',
  'sl, s l, slu, s l u, sau, s a u',
  'gmbh, ag, kg, eg',
  'bv, b v, nv, n v',
  'spa, s p a, srl, s r l',
  'ltda, lda',
);
export const TRADE = terms(
  'energy, power, electricity, petroleum, hydro, gas, gases, electric, utilities, utility, fuels, oil, light, power district, utility district',
  'energie, energies',
  'energia, energias',
  'stadtwerke',
);
export const PAYEE = terms(
  'payable to, payments to, payment to, cheques to, checks to, remit to, pay to',
  'a l ordre de',
  'a favor de',
  'kontoinhaber',
  't n v',
);
export const CUSTOMER = terms(
  'bill to, billed to, invoice to, charge to, credit to, sold to, ship to, deliver to, account of, customer, customer name, consumer name, name, for, mailing address, service address, service for, attn',
  'client, facture a, titulaire',
  'cliente, titular',
  'kunde, rechnungsempfanger',
  'klant, t a v',
  'gentile, intestatario, spett le',
);
export const TAX_NUMBER = terms(
  'abn, vat no, vat reg*, vat number',
  'siren, siret, rcs',
  'cif',
  'ust id*, hrb',
  'kvk',
  'p iva, partita iva',
  'cnpj, nipc',
);

export const MONTHS = [
  'january jan janvier janv enero ene januar janner januari gennaio gen janeiro',
  'february feb fevrier fev fevr febrero februar februari febbraio fevereiro',
  'march mar mars marzo marz mrz maart mrt marco marts',
  'april apr avril avr abril abr aprile',
  'may mai mayo mei maggio mag maio maj',
  'june jun juin junio juni giugno giu junho',
  'july jul juillet juil julio juli luglio lug julho',
  'august aug aout aou agosto ago augustus augusti',
  'september sep sept septembre septiembre settembre set setembro',
  'october oct octobre octubre oktober okt ottobre ott outubro out',
  'november nov novembre noviembre novembro',
  'december dec decembre diciembre dic dezember dez dicembre dezembro desember',
].map((names) => names.split(' '));
/** Everyday words too, so they name a month only before a year. */
export const WORDLIKE_MONTHS = ['gen', 'mag', 'set', 'out', 'marco'];

/** A credit or a line of this kind moves money and no energy. */
export const MONEY_ONLY = terms(
  'discount, rebate, goodwill, price adjustment, price correction, price difference, wrong price, incorrect price, wrong rate, incorrect rate, overcharge*',
  'remise, geste commercial, erreur de prix',
  'descuento, error de precio',
  'rabatt, bonus, preiskorrektur, preisdifferenz, kulanz',
  'korting, prijscorrectie',
  'sconto',
  'desconto',
);
