/** Short words that each language uses and the others do not, by the OCR engine's name for it. */
const COMMON = {
  eng: 'the your and for you this with please from',
  fra: 'votre vous vos les pour sur est une facture au',
  spa: 'el los las por para con fecha factura su importe',
  deu: 'und der die das ihre sie für mit vom rechnung',
  nld: 'het een uw van voor met op factuur wij tot',
};
export type Language = keyof typeof COMMON;

export function languageOf(words: readonly string[]): Language {
  const lower = words.map((word) => word.toLowerCase());
  const scores = Object.entries(COMMON).map(([language, common]) => {
    const known = new Set(common.split(' '));
    return { language: language as Language, score: lower.filter((word) => known.has(word)).length };
  });
  return scores.reduce((best, each) => (each.score > best.score ? each : best)).language;
}
