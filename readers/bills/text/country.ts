// Where a bill is from, as far as that settles its currency and the order of its dates.
import { languageOf } from '../../vocabulary/language.ts';
import { type Bill, remembered } from './bill.ts';

const STATES =
  'A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]';

/** Addresses and tax numbers that say whose dollars, pesos or rupees are meant. */
const DOLLARS: [currency: string, sign: RegExp][] = [
  ['AUD', /\bABN\b|\bNMI\b|\bMIRN\b|\.au\b|\b(NSW|VIC|QLD|SA|WA|TAS|ACT|NT),? \d{4}\b/],
  ['NZD', /\.nz\b|New Zealand|\bICP\b/],
  ['CAD', /\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b|\b(HST|TPS|TVQ)\b/],
  ['SGD', /Singapore|\.sg\b|\bS\$|\bPte\b/],
  ['HKD', /Hong Kong|\.hk\b/],
  ['MXN', /\bRFC\b|\.mx\b|M[eé]xico, D|CDMX/],
  ['ARS', /\bC\.?U\.?I\.?T\b/],
  ['CLP', /\bR\.?U\.?T\b.{0,3}\d\d?\.\d{3}\.\d{3}-[\dkK]|\.cl\b/],
  ['COP', /\bE\.S\.P\b|Colombia|Bogot[aá]/],
  ['USD', new RegExp(String.raw`\b(${STATES}),? \d{5}\b|\b([Tt]herms|THERMS|[Gg]allons|GALLONS|CCF)\b`)],
];
const RUPEES: [currency: string, sign: RegExp][] = [
  ['LKR', /\b(Lanka|Colombo|Ceylon)\b/i],
  ['PKR', /Pakistan|\.pk\b|\bNTN\b/],
  ['NPR', /Nepal/],
  ['INR', /\b(GSTIN|CGST|SGST|IFSC|NEFT|India)\b|\.in\b|\b\d\d?,\d\d,\d{3}\b/],
];
/** The rand's sign is a bare letter, fonts often lose the rupee's, and some tables print no dollar's. */
const UNSIGNED: typeof RUPEES = [['ZAR', /\.za\b|South Africa|\(Pty\) Ltd/i], ...RUPEES, ...DOLLARS];
const SIGNS: [currency: string | [string, RegExp][], sign: RegExp][] = [
  ['EUR', /€|\bEUR\b|\b[Ee]uros?\b/g],
  ['GBP', /£|\bp\/kWh/g],
  ['KES', /\bK[Ss][Hh]s?\b/g],
  ['NGN', /₦/g],
  ['BRL', /R\$/g],
  ['INR', /₹/g],
  ['PHP', /₱/g],
  ['MYR', /\bRM ?\d|\(RM\)/g],
  [DOLLARS, /(?<!R)\$/g],
  [RUPEES, /\bRs\b/g],
  ...'USD AUD NZD CAD GBP CHF INR LKR ZAR AED SGD SEK NOK DKK PLN PHP JPY KES NGN HKD PKR SAR QAR THB IDR'
    .split(' ')
    .map((code): [string, RegExp] => [code, new RegExp(String.raw`\b${code}\b`, 'g')]),
];

const textOf = remembered((rows: Bill['rows']): string =>
  rows.map(({ cells }) => cells.map(({ text }) => text).join(' ')).join('\n'),
);

/** The ISO code of the commonest currency sign, if the bill says which currency that is. */
export function currencyOf({ rows }: Bill): string | undefined {
  const text = textOf(rows);
  const [commonest] = SIGNS.map(([currency, sign]) => ({ currency, count: text.match(sign)?.length ?? 0 }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  const currency = commonest?.currency ?? UNSIGNED;
  return typeof currency === 'string' ? currency : currency.find(([, sign]) => sign.test(text))?.[0];
}

/** Canada and the Philippines write dates both ways. */
export function customaryDateOrder(bill: Bill): 'day-first' | 'month-first' | undefined {
  const text = textOf(bill.rows);
  const currency = currencyOf(bill) ?? DOLLARS.find(([, sign]) => sign.test(text))?.[0];
  if (currency === 'USD') return 'month-first';
  if (currency) return ['CAD', 'PHP'].includes(currency) ? undefined : 'day-first';
  return languageOf(bill.folded.split(' ')) === 'eng' && !/\b(VAT|GST|Pty|[Pp]etrol)\b/.test(text)
    ? undefined
    : 'day-first';
}
