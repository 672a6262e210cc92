// The XML parts of an XLSX or ODS file, parsed as they are unzipped.
import { SaxesParser } from 'saxes';
import { LIMITS } from '../../../domain/shared/limits.ts';
import { Unreadable } from '../../reader.ts';
import { damagedWorkbook } from './sheet.ts';

export type Attributes = Record<string, string>;

/** Elements are named without their prefixes, which differ from one program to another. */
export interface Listener {
  open(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

const DEEPEST = 100;
const local = (name: string): string => name.slice(name.indexOf(':') + 1);

export const attribute = (attributes: Attributes, name: string): string | undefined =>
  attributes[Object.keys(attributes).find((key) => local(key) === name) ?? name];

export const isTrue = (value: string | undefined): boolean => value === '1' || value === 'true';

/** Pauses after each piece, so that what the listener has gathered can be passed on. */
export async function* parsing(pieces: AsyncIterable<string>, listener: Listener): AsyncGenerator<void> {
  const parser = new SaxesParser({ xmlns: false, position: false });
  let [depth, unbroken] = [0, 0];
  parser.on('error', () => {
    throw damagedWorkbook();
  });
  parser.on('opentag', ({ name, attributes }) => {
    unbroken = 0;
    depth += 1;
    if (depth > DEEPEST) throw damagedWorkbook();
    listener.open(local(name), attributes);
  });
  parser.on('closetag', ({ name }) => {
    depth -= 1;
    listener.close?.(local(name));
  });
  for (const event of ['text', 'cdata'] as const) parser.on(event, (text) => listener.text?.(text));
  for await (const piece of pieces) {
    unbroken += piece.length;
    if (unbroken > LIMITS.rowBytes) throw new Unreadable('A row of the workbook is longer than the limit of 1 MB.');
    parser.write(piece);
    yield;
  }
  parser.close();
}

export async function parse(pieces: AsyncIterable<string>, listener: Listener): Promise<void> {
  for await (const _ of parsing(pieces, listener));
}
