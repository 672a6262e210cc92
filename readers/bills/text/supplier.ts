// The sender's name. Logos are pictures, so it goes by web addresses, legal forms, where payment goes, and position.
import { groupsOf } from '../../../domain/shared/collections.ts';
import {
  CUSTOMER,
  DATE,
  LABELS,
  LEGAL_FORM,
  PAYEE,
  PERIOD,
  TAX_NUMBER,
  TITLES,
  TOTAL,
  TRADE,
} from '../../vocabulary/documents.ts';
import { SUPPLIES } from '../../vocabulary/energy.ts';
import { MULTIPLIER, READING, USAGE } from '../../vocabulary/metering.ts';
import { fold, terms } from '../../vocabulary/terms.ts';
import { type Bill, foldedOf, rowsBeside } from './bill.ts';
import { type Cell, heightOf, overlapOf } from './sheet.ts';
import type { Row } from './tokens.ts';

const WEB_ADDRESS = /([a-z][a-z0-9-]{1,})\.(?:com?|org|net|gov|coop|example|de|fr|es|it|nl|be|ch|at|pt|ca|ie|in)\b/gi;
/** Anyone may have an address at these. */
const PUBLIC_SITES = terms(
  'gmail, yahoo, hotmail, outlook, facebook, twitter, instagram, youtube, paypal, gov, gouv, com, co, www',
);
const LINKING = terms('and, of, the, de, du, del, di, do, da, und, van');
const SECTION = terms('charges, cost, details, summary, page');
const NO_NAME = [
  SECTION,
  MULTIPLIER,
  TOTAL,
  USAGE,
  READING,
  PERIOD,
  DATE,
  ...Object.values(TITLES),
  ...LABELS.account,
  ...LABELS.meter,
];

/** What each sign is worth. The two that a customer's own name cannot have outweigh a legal form, which it can. */
const WORTH = {
  site: 4,
  eachMentionOfSite: 0.4,
  payee: 5,
  legalForm: 2.5,
  trade: 2,
  taxNumber: 2,
  top: 1.5,
  postBox: 1,
  laterPage: -1,
};

interface Name {
  name: string;
  isCompany: boolean;
  isPayee: boolean;
}

/** The name in a cell: up to its legal form if it has one, and after any label. */
function nameIn(cell: Cell): Name | undefined {
  const all = cell.words.map(({ text }) => text);
  const upTo = (words: string[], count: number): string => fold(words.slice(0, count).join(' '));
  const start = all.findIndex((_, index) => index < 10 && PAYEE.ending(upTo(all, index + 1))) + 1;
  const words = all.slice(start, start + 8);
  const end =
    words.findLastIndex((word, index) => index > 0 && fold(word) && LEGAL_FORM.ending(upTo(words, index + 1))) + 1;
  const name = (end > 0 ? words.slice(0, end) : words).join(' ').replace(/(?<!\b\p{L})[.,]+$|,$/u, '');
  const isName =
    name.split(' ').length <= (end > 0 || start > 0 ? 7 : 6) &&
    /^\p{Lu}/u.test(name) &&
    !/[\d@:#?!]|www|\.com/i.test(name);
  // Names are written with capitals, and sentences are not.
  const isSentence =
    end === 0 && name.split(' ').filter((word) => /^\p{Ll}/u.test(word) && !LINKING.in(word)).length > 1;
  return isName && !isSentence ? { name, isCompany: end > 0, isPayee: start > 0 } : undefined;
}

const initialsOf = (words: readonly string[]): string =>
  words.flatMap((word) => (LINKING.in(word) ? [] : word[0])).join('');

/** "Northern Gas" is at northerngas.com, at northern.com, and at ngas.com or nge.com only by three initials. */
function isAt(key: string, site: string): boolean {
  const words = key.split(' ');
  const [joined, initials] = [words.join(''), initialsOf(words)];
  if (words.some((_, count) => words.slice(0, count + 1).join('') === site)) return true;
  if (words.length > 1 && joined.length > 7 && site.includes(joined.slice(0, 9))) return true;
  return (
    initials.length > 2 &&
    site.length > 2 &&
    site.length <= initials.length + 2 &&
    (site.startsWith(initials) || initials.startsWith(site))
  );
}

/** Runs of capitalised words within sentences, which name a sender whose letterhead is a picture. */
const namesWithin = ({ text }: Cell): Name[] =>
  [...text.matchAll(/(?<![\p{L}\d.@/])\p{Lu}[\p{L}&]+(?: \p{Lu}[\p{L}&]+){0,3}(?![\p{L}\d]|\.\p{L})/gu)].map(
    ([name]) => ({ name, isCompany: false, isPayee: false }),
  );

function cellsNear(cell: Cell, row: Row, heights: number): Cell[] {
  const token = row.tokens.find((each) => each.cell === cell);
  return token
    ? rowsBeside(token, heights).flatMap(({ cells }) => cells.filter((other) => overlapOf(other, cell) > 0))
    : [];
}

function isAddressee(cell: Cell, row: Row): boolean {
  const before = row.cells[row.cells.indexOf(cell) - 1];
  const isLabel = (each: Cell): boolean => CUSTOMER.opening(foldedOf(each)) === foldedOf(each);
  return (
    CUSTOMER.opening(foldedOf(cell)) !== undefined ||
    [...cellsNear(cell, row, -3).slice(0, 1), ...(before ? [before] : [])].some(isLabel)
  );
}

export function supplierOf({ rows }: Bill): string | undefined {
  const early = rows.filter(({ page }) => page.number <= 4);
  const sites = early
    .flatMap(({ cells }) => cells.flatMap(({ text }) => [...text.matchAll(WEB_ADDRESS)]))
    .map(([, site = '']) => fold(site).replaceAll(' ', ''))
    .filter((site) => !PUBLIC_SITES.in(site));
  const scoreOf = ({ name, isCompany, isPayee }: Name, cell: Cell, row: Row, isWhole: boolean): number => {
    const key = fold(name);
    const words = key.split(' ');
    const mentions = sites.filter((site) => isAt(key, site)).length;
    const isLabel =
      NO_NAME.some((each) => each.in(key)) || words.every((word) => SUPPLIES.some(([, names]) => names.in(word)));
    const isCharge = row.tokens.some(({ unit }) => unit) && mentions === 0;
    if (key.length < 3 || (!isCompany && (isLabel || isCharge)) || (!isWhole && mentions === 0)) return 0;
    const isTrade = words.length > 1 && words.slice(1).some((word) => TRADE.in(word));
    // "Northern Online" is at the sender's site too, but is one of its services.
    const isFull =
      isCompany ||
      (isTrade && TRADE.ending(key)) ||
      sites.includes(words.join('')) ||
      (words.length > 2 && sites.includes(initialsOf(words)));
    const ofSite = mentions > 0 ? WORTH.site + WORTH.eachMentionOfSite * Math.min(mentions, 8) - (isFull ? 0 : 1) : 0;
    if (!isWhole) return ofSite + Number(isTrade) - 1;
    const isTop = row.page.number === 1 && row.top < row.page.height * 0.12;
    const hasPostBox = /^p ?o box/.test(cellsNear(cell, row, 2).map(foldedOf)[0] ?? '');
    return (
      ofSite +
      WORTH.payee * Number(isPayee) +
      WORTH.legalForm * Number(isCompany) +
      WORTH.trade * Number(isTrade && (isCompany || mentions > 0 || TRADE.ending(key) !== undefined)) +
      WORTH.taxNumber * Number(TAX_NUMBER.in(foldedOf(cell))) +
      WORTH.postBox * Number(hasPostBox) +
      // The larger the type, the likelier.
      (isTop && words.length <= 5 ? WORTH.top + (20 * heightOf(cell)) / row.page.height : 0) +
      WORTH.laterPage * Math.min(2, 2 * (row.page.number - 1))
    );
  };
  // Whom to pay is often said in a sentence: "… your check made payable to Northern. Please write …".
  const payees = early
    .flatMap(({ cells }) => cells)
    .flatMap((cell) =>
      namesWithin(cell).filter(({ name }) => PAYEE.ending(fold(cell.text.slice(0, cell.text.indexOf(name))))),
    )
    .map(({ name }) => fold(name));
  const candidates = early.flatMap((row) =>
    row.cells.flatMap((cell) => {
      const whole = nameIn(cell);
      return [...(whole ? [whole] : []), ...(sites.length > 0 ? namesWithin(cell) : [])].flatMap((each) => {
        const isPayee = each.isPayee || payees.includes(fold(each.name));
        const score = scoreOf({ ...each, isPayee }, cell, row, each === whole);
        return score > 0 ? [{ name: each.name, score: each === whole && isAddressee(cell, row) ? -1 : score }] : [];
      });
    }),
  );
  const ranked = groupsOf(candidates, ({ name }) => fold(name))
    .filter((same) => same.every(({ score }) => score > 0))
    .map((same) => same.reduce((best, each) => (each.score > best.score ? each : best)));
  const [best] = ranked.sort((a, b) => b.score - a.score);
  // On a photo the head of a receipt may be anywhere, but it is still the first thing printed.
  const opening = early
    .slice(0, 6)
    .flatMap(({ cells }) => cells.flatMap((cell) => nameIn(cell)?.name ?? []))
    .find((name) => /\p{L}{4}/u.test(name) && !NO_NAME.some((each) => each.in(fold(name))));
  return best?.name ?? (rows[0]?.page.scanned ? opening : undefined);
}
