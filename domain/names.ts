/** Names of meters, sites and suppliers match whatever their letter case and spacing. */
export const nameKey = (name: string): string =>
  name
    .normalize('NFC')
    .trim()
    .toLowerCase()
    .replace(/[\s\0]+/g, ' ');

/** Invoice numbers also match without the leading zeros that a spreadsheet drops. */
export const invoiceKey = (invoice: string): string => nameKey(invoice).replace(/^0+(?=.)/, '');

/** Account numbers also match however their digits are grouped. */
export const accountKey = (account: string): string => invoiceKey(account.replace(/[\s-]/g, ''));
