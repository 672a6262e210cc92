import { SaxesParser } from 'saxes';
import { Unreadable } from '../../reader.ts';

export interface Element {
  /** Without its namespace. */
  name: string;
  attributes: Record<string, string>;
  text: string;
  children: Element[];
}

const DEEPEST = 100;

/** The parser knows no entities but XML's own five and opens nothing, so a document type can only be a mistake. */
export function parseXml(text: string): Element {
  const top: Element = { name: '', attributes: {}, text: '', children: [] };
  const open = [top];
  const parser = new SaxesParser();
  const add = (more: string): void => {
    (open.at(-1) as Element).text += more;
  };
  parser.on('doctype', () => {
    throw new Unreadable('The XML declares a document type, which no e-invoice may. Ask the supplier for a valid one.');
  });
  parser.on('error', ({ message }) => {
    throw new Unreadable(`The XML is damaged or cut short (${message})`);
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (open.length > DEEPEST) throw new Unreadable(`The XML is nested more than ${DEEPEST} levels deep.`);
    const element = { name: name.replace(/.*:/, ''), attributes, text: '', children: [] };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on('text', add);
  parser.on('cdata', add);
  parser.on('closetag', () => open.pop());
  parser.write(text.trimStart()).close();
  return top;
}

/** The elements at a path such as `Item/Name`. A step may offer names, as in `InvoiceLine|CreditNoteLine`. */
export const all = (from: Element | undefined, path: string): Element[] =>
  path.split('/').reduce(
    (found, step) => {
      const names = step.split('|');
      return found.flatMap(({ children }) => children.filter(({ name }) => step === '*' || names.includes(name)));
    },
    from ? [from] : [],
  );

export const textsAt = (from: Element | undefined, ...paths: string[]): string[] =>
  paths.flatMap((path) => all(from, path).map(({ text }) => text.replace(/\s+/g, ' ').trim())).filter(Boolean);

export const textAt = (from: Element | undefined, ...paths: string[]): string | undefined => textsAt(from, ...paths)[0];
