/** Lower case, with no accents and no punctuation, so that "Zähler-Nr.:" is "zahler nr". */
export function fold(text: string): string {
  // Most of what is folded is one plain word or number, which needs none of the rest.
  if (/^[A-Za-z\d]*$/.test(text)) return text.toLowerCase();
  return text
    .replace(/[º°]/g, 'o')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/ß/g, 'ss')
    .replace(/[^\p{L}\d#]+/gu, ' ')
    .replace(/ ?# ?/g, ' # ')
    .trim();
}

/** Ways to say one thing. Every method takes folded text. */
export interface Terms {
  in(text: string): boolean;
  /** Where the first of them starts, or -1. */
  at(text: string): number;
  /** The term that the text ends with. */
  ending(text: string): string | undefined;
  /** The term that the text starts with. */
  opening(text: string): string | undefined;
}

/** Each list holds one language's terms, between commas. A `*` stands for the rest of a compound word. */
export function terms(...lists: string[]): Terms {
  const any = lists
    .flatMap((list) => list.split(','))
    .map((term) => term.trim())
    .sort((a, b) => b.length - a.length)
    // OCR and spaced-out type lose the gaps between words.
    .map((term) => term.replaceAll('*', '[a-z]*').replace(/(?<=[a-z]{3}) (?=[a-z]{2})/g, ' ?'))
    .join('|');
  const [within, atEnd, atStart] = [`(?<![^ ])(?:${any})(?![^ ])`, `(?<![^ ])(?:${any})$`, `^(?:${any})(?![^ ])`].map(
    (source) => new RegExp(source),
  ) as [RegExp, RegExp, RegExp];
  return {
    in: (text) => within.test(text),
    at: (text) => text.search(within),
    ending: (text) => atEnd.exec(text)?.[0],
    opening: (text) => atStart.exec(text)?.[0],
  };
}
