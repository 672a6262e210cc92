import { fold, type Terms } from './terms.ts';

/** The first identifier in running text that follows one of these labels. */
export function codeAfter(text: string, labels: readonly Terms[]): string | undefined {
  const codes = [...text.slice(0, 2000).matchAll(/[\p{L}\d][\p{L}\d/-]*/gu)].filter(
    ([code]) => /\d/.test(code) && code.length > 2,
  );
  for (const terms of labels) {
    const found = codes.find(({ index }) => terms.ending(fold(text.slice(Math.max(0, index - 60), index))));
    if (found) return found[0];
  }
  return undefined;
}
