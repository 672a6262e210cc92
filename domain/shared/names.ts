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

/** A number without the leading zeros that a spreadsheet drops. Digests and stored references hold it in this form. */
export function numberKey(number: string): string {
  const key = nameKey(number);
  return key.startsWith('0') ? key.replace(/^0+(?=.)/, '') : key;
}

/** Account numbers also match however their digits are grouped. */
export const accountKey = (account: string): string => numberKey(account.replace(/[\s-]/g, ''));
