// Cells that more than one of the product's own tables has.
import type { ZodType } from 'zod';
import { ACTIVITY_CHOICES, type Activity, parseActivity } from '../../../domain/meters/activity.ts';
import { quoted } from '../../reader.ts';
import { BadCell, type Columns } from './columns.ts';
import type { Row } from './table.ts';

export const USES = { stationary: [], transport: ['mobile', 'vehicle'] };

export function activityIn<Name extends string>(columns: Columns<Name | 'activity'>, row: Row): Activity | undefined {
  const text = columns.text(row, 'activity');
  const activity = text && parseActivity(text);
  if (activity === null) throw columns.bad('activity', `${quoted(text ?? '')} is not one of ${ACTIVITY_CHOICES}.`);
  return activity;
}

/** Checks a finished row against the same schema that the API applies. */
export function checked<T>(schema: ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new BadCell(
    `column ${quoted(String(issue?.path[0]))}: it ${issue?.message.replace(/^(?=[A-Z])/, 'is not valid. ')}.`,
  );
}
