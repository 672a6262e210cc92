import { groupsOf } from '../../../domain/shared/collections.ts';
import { CUSTOMER, LEGAL_FORM, PAYEE, TAX_NUMBER, TITLES, TOTAL, TRADE } from '../../vocabulary/documents.ts';
import { USAGE } from '../../vocabulary/metering.ts';
import { fold } from '../../vocabulary/terms.ts';
import { type Bill, foldedOf, rowsBeside } from './bill.ts';
import { type Cell, heightOf, overlapOf } from './sheet.ts';
import type { Row } from './tokens.ts';

const WEB_ADDRESS = /(?:www\.|@|https?:\/\/(?:www\.)?)([a-z][a-z0-9-]{2,})\.[a-z]{2,}|\b([a-z][a-z0-9-]{2,})\.com\b/gi;

/** The name in a cell: up to its legal form if it has one, and after any label. */
function nameIn(cell: Cell): { name: string; isCompany: boolean; isPayee: boolean } {
  const all = cell.words.map(({ text }) => text);
  const upTo = (words: string[], count: number): string => fold(words.slice(0, count).join(' '));
  const start = all.findIndex((_, index) => index < 10 && PAYEE.ending(upTo(all, index + 1))) + 1;
  const words = all.slice(start, start + 8);
  const end = words.findLastIndex((_, index) => index > 0 && LEGAL_FORM.ending(upTo(words, index + 1))) + 1;
  const name = (end > 0 ? words.slice(0, end) : words).join(' ').replace(/:.*|(?<!\b\p{L})[.,]+$/u, '');
  return { name, isCompany: end > 0, isPayee: start > 0 };
}

function isAddressee(cell: Cell, row: Row): boolean {
  const token = row.tokens.find((each) => each.cell === cell);
  const above = token
    ? rowsBeside(token, -3).flatMap(({ cells }) => cells.filter((other) => overlapOf(other, cell) > 0))
    : [];
  const before = row.cells[row.cells.indexOf(cell) - 1];
  return [cell, ...above.slice(0, 1), ...(before ? [before] : [])].some(
    (each) => CUSTOMER.opening(foldedOf(each)) && !/\d/.test(each.text),
  );
}

/** The likeliest name of the sender. Logos are pictures, so it goes by web addresses, legal forms and position. */
export function supplierOf({ rows }: Bill): string | undefined {
  const early = rows.filter(({ page }) => page.number <= 2);
  const sites = early
    .flatMap(({ cells }) => cells.flatMap(({ text }) => [...text.matchAll(WEB_ADDRESS)]))
    .map(([, a, b]) => fold(a ?? b ?? '').replaceAll(' ', ''));
  const candidates = early.flatMap((row) =>
    row.cells.flatMap((cell) => {
      const { name, isCompany, isPayee } = nameIn(cell);
      const key = fold(name);
      const words = key.split(' ');
      if (
        key.length < 3 ||
        words.length > (isCompany || isPayee ? 7 : 4) ||
        /[\d@]|www|\.com/.test(name) ||
        !/^\p{Lu}/u.test(name)
      )
        return [];
      if (!isCompany && [TOTAL, USAGE, ...Object.values(TITLES)].some((terms) => terms.in(key))) return [];
      const [joined, initials] = [words.join(''), words.map((word) => word[0]).join('')];
      const hasSite = sites.some(
        (site) =>
          joined.startsWith(site) || site === initials || (words.length > 1 && site.startsWith(joined.slice(0, 9))),
      );
      const isTop = row.page.number === 1 && row.top < row.page.height * 0.12;
      const score =
        5 * Number(hasSite) +
        4 * Number(isPayee) +
        3 * Number(isCompany) +
        Number(words.length > 1 && TRADE.in(key)) +
        Number(words.length > 1 && TRADE.ending(key) !== undefined) * 2 +
        2 * Number(TAX_NUMBER.in(foldedOf(cell))) +
        (isTop ? 1.5 + (20 * heightOf(cell)) / row.page.height : 0) -
        (row.page.number - 1) * 2;
      return score > 0 ? [{ name, key, score: isAddressee(cell, row) ? -10 : score }] : [];
    }),
  );
  const ranked = groupsOf(candidates, ({ key }) => key)
    .filter((same) => same.every(({ score }) => score > 0))
    .map((same) => same.reduce((best, each) => (each.score > best.score ? each : best)));
  return ranked.sort((a, b) => b.score - a.score)[0]?.name;
}
