// Fields that NEM12 and NEM13 share, from AEMO's Meter Data File Format.
import { type Day, dayOf } from '../../domain/days.ts';
import type { Quality } from '../../domain/record.ts';
import { conversionOf } from '../../domain/units.ts';
import { quoted } from '../reader.ts';

export interface NemRow {
  number: number;
  fields: string[];
}

export class BadRow extends Error {}

export function dayIn(field = ''): Day {
  const [, year, month, date] = /^(\d{4})(\d\d)(\d\d)(?:\d{4}|\d{6})?$/.exec(field) ?? [];
  const day = dayOf(Number(year), Number(month), Number(date));
  if (!day || day > '2099') throw new BadRow(`cannot read ${quoted(field)} as a date (YYYYMMDD)`);
  return day;
}

/** UpdateDateTime orders the versions of a record. The market keeps one clock, so the zone does not matter. */
export function revisionIn(field = ''): string | undefined {
  if (!field) return undefined;
  const [, hour, minute, second = '00'] = /^\d{8}(\d\d)(\d\d)(\d\d)?$/.exec(field) ?? [];
  if (!hour)
    throw new BadRow(
      `cannot read the update time ${quoted(field)}; a spreadsheet may have rounded it, so use the file as it was sent`,
    );
  return `${dayIn(field)}T${hour}:${minute}:${second}.000Z`;
}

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
