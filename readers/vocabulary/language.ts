import { DATE, DAYS, LABELS, PERIOD, TAX, TITLES, TOTAL } from './documents.ts';
import { PRICE, SUPPLIES } from './energy.ts';
import { READING, READING_ALONE, USAGE, VOLUME } from './metering.ts';
import { terms } from './terms.ts';

/** Short words that each language uses and the others do not, by the OCR engine's name for it. */
const COMMON = {
  eng: 'the your and for you this with please from',
  fra: 'votre vous vos les pour sur est une facture au',
  spa: 'el los las por para con fecha factura su importe',
  deu: 'und der die das ihre sie für mit vom rechnung',
  nld: 'het een uw van voor met op factuur wij tot',
  ita: 'il della delle dei di che sono fattura bolletta totale',
  por: 'do da dos das não você fatura leitura vencimento até',
};
export type Language = keyof typeof COMMON;

const EVERYDAY = [
  ...[DATE, DAYS, PERIOD, TAX, TOTAL, PRICE, READING, READING_ALONE, USAGE, VOLUME, TITLES.invoice],
  ...[LABELS.account, LABELS.meter].flat(),
  ...SUPPLIES.map(([, names]) => names),
  terms(
    ...Object.values(COMMON).map((words) =>
      words
        .replace(/(?<![^ ])\S\S(?![^ ]) ?/g, '')
        .trim()
        .replaceAll(' ', ','),
    ),
  ),
];
/** Neighbouring languages share a few, such as "total", "data" and "gas". */
const MANY_KNOWN = 7;

const FEW_COMMON = 5;

export function languageOf(words: readonly string[]): Language {
  const lower = words.map((word) => word.toLowerCase());
  const scores = Object.entries(COMMON).map(([language, common]) => {
    const known = new Set(common.split(' '));
    return { language: language as Language, score: lower.filter((word) => known.has(word)).length };
  });
  const best = scores.reduce((most, each) => (each.score > most.score ? each : most));
  // Specks and misread words make a few short words of any language.
  return best.score >= Math.min(FEW_COMMON, words.length / 40) ? best.language : 'eng';
}

/**
 * Whether the vocabulary can be trusted on this folded text. Terse bills have few short words, so the words that
 * every bill needs count too.
 */
export function isKnownLanguage(folded: string): boolean {
  const words = folded.split(' ').filter((word) => /^\p{L}{2,}$/u.test(word));
  if (words.filter((word) => /^[a-z]+$/.test(word)).length < words.length / 3) return false;
  const known = [...new Set(words)].filter((word) => EVERYDAY.some((some) => some.in(word)));
  return known.length >= Math.min(MANY_KNOWN, 1 + words.length / 25);
}
