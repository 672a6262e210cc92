// What a pack carries beside the approved months. Each kind is one file under enclosures/, covered by the signature.

import type { Fault } from '../version-faults.ts';
import { changeLogEnclosure, notesEnclosure } from './change-log.ts';
import { payablesEnclosure, queriesEnclosure, samplesEnclosure } from './fieldwork.ts';
import type { Section } from './html.ts';
import { knownSinceEnclosure } from './known-since.ts';
import type { Pack } from './pack.ts';
import type { Sheet } from './sheets.ts';

export interface Enclosure<T> {
  /** No signed pack is whole without it. */
  required?: true;
  /** Whatever in it does not follow from the pack's evidence. */
  faultsOf?(enclosed: T, pack: Pack): Fault[];
  /** For the report. Those marked `alert` go on its first page. */
  sections(enclosed: T, pack: Pack): Section[];
  /** For the workbook. */
  sheets(enclosed: T, pack: Pack): Sheet[];
}

/** exports/enclosures.ts loads each. */
const KINDS = {
  'known-since': knownSinceEnclosure,
  notes: notesEnclosure,
  'change-log': changeLogEnclosure,
  samples: samplesEnclosure,
  queries: queriesEnclosure,
  payables: payablesEnclosure,
};

export type Enclosures = { [Name in keyof typeof KINDS]?: (typeof KINDS)[Name] extends Enclosure<infer T> ? T : never };

const kinds = (): [keyof Enclosures, Enclosure<unknown>][] => Object.entries(KINDS) as never;

function fromEach<T>(pack: Pack, take: (kind: Enclosure<unknown>, enclosed: unknown) => T[]): T[] {
  return kinds().flatMap(([name, kind]) => (pack.enclosures?.[name] ? take(kind, pack.enclosures[name]) : []));
}

export const isEnclosure = (name: string): boolean => Object.hasOwn(KINDS, name);
export const requiredEnclosures = (): string[] => kinds().flatMap(([name, { required }]) => (required ? name : []));
export const enclosedSections = (pack: Pack): Section[] => fromEach(pack, (kind, each) => kind.sections(each, pack));
export const enclosedSheets = (pack: Pack): Sheet[] => fromEach(pack, (kind, each) => kind.sheets(each, pack));
export const faultsOfEnclosures = (pack: Pack): Fault[] =>
  fromEach(pack, (kind, each) => kind.faultsOf?.(each, pack) ?? []);
