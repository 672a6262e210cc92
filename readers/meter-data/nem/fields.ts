// Fields that NEM12 and NEM13 share, from AEMO's Meter Data File Format.

import type { Quality } from '../../../domain/records/record.ts';
import { remembering } from '../../../domain/shared/collections.ts';
import { type Day, dayOf } from '../../../domain/shared/days.ts';
import { conversionOf } from '../../../domain/shared/units.ts';
import { quoted } from '../../reader.ts';

export interface NemRow {
  number: number;
  /** Such as `300`. */
  type: string;
  text: string;
  delimiter: string;
}

/** The format has no quoting, though a spreadsheet may add it. */
export function fieldsOf({ text, delimiter }: Pick<NemRow, 'text' | 'delimiter'>): string[] {
  const fields = text.split(delimiter);
  return /[\s"]/.test(text) ? fields.map((field) => field.replaceAll('"', '').trim()) : fields;
}

export class BadRow extends Error {}

/** Remembered, as every meter has the same few hundred days. */
const dayOfField = remembering((field): Day => {
  const digits = /^\d{8}(\d{4}|\d{6})?$/.test(field) ? Number(field.slice(0, 8)) : 0;
  const day = dayOf(Math.floor(digits / 10_000), Math.floor(digits / 100) % 100, digits % 100);
  if (!day || day > '2099') throw new BadRow(`cannot read ${quoted(field)} as a date (YYYYMMDD)`);
  return day;
});

export const dayIn = (field = ''): Day => dayOfField(field);

const instantOf = remembering((field): string => {
  const [, hour, minute, second = '00'] = /^\d{8}(\d\d)(\d\d)(\d\d)?$/.exec(field) ?? [];
  if (!hour)
    throw new BadRow(
      `cannot read the update time ${quoted(field)}; a spreadsheet may have rounded it, so use the file as it was sent`,
    );
  return `${dayIn(field)}T${hour}:${minute}:${second}.000Z`;
});

/** UpdateDateTime orders the versions of a record. The market keeps one clock, so the zone does not matter. */
export const revisionIn = (field = ''): string | undefined => (field ? instantOf(field) : undefined);

export const isQualityFlag = (field = ''): boolean => /^([ANV]|[EFS])(\d\d)?$/i.test(field);

/** Substitutes, even final ones, were not measured. Null marks intervals that hold no data. */
export function qualityIn(field = ''): Quality | null {
  if (!isQualityFlag(field) || /^v/i.test(field)) throw new BadRow(`${quoted(field)} is not a quality flag`);
  if (/^n/i.test(field)) return null;
  return /^a/i.test(field) ? 'actual' : 'estimated';
}

/** False for reactive energy, power and the like. A unit that is neither is left for a reviewer to settle. */
export const mayBeEnergy = (unit: string): boolean =>
  conversionOf(unit)?.unit === 'kWh' || !/^([km]?(varh?|vah?|w|v|a)|pf)$/i.test(unit);
