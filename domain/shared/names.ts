const ONE_PLAIN_WORD = /^[!-~]*$/;

/** Names of meters, sites and suppliers match whatever their letter case and spacing. */
export function nameKey(name: string): string {
  if (name === '' || ONE_PLAIN_WORD.test(name)) return name.toLowerCase();
  return name
    .normalize('NFC')
    .trim()
    .toLowerCase()
    .replace(/[\s\0]+/g, ' ');
}

/** Invoice numbers also match without the leading zeros that a spreadsheet drops. */
export function invoiceKey(invoice: string): string {
  const key = nameKey(invoice);
  return key.startsWith('0') ? key.replace(/^0+(?=.)/, '') : key;
}

/** Account numbers also match however their digits are grouped. */
export const accountKey = (account: string): string => invoiceKey(account.replace(/[\s-]/g, ''));
