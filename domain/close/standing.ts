// Where a month's close stands, as a list of months shows it.
import { z } from 'zod';
import { type Close, statusOf, statusSchema } from './close.ts';

export const standingSchema = z.object({
  status: statusSchema,
  version: z.number().nullable().describe('The last approved version.'),
  moved: z.boolean().describe('Whether the latest view differs from that version.'),
  kept: z.boolean().describe('Whether an owner has kept that version despite the present figures.'),
});
export type Standing = z.infer<typeof standingSchema>;

/** Without the latest view, it goes by the last figures that the month's timeline knows of. */
export function standingOf(close: Close, latest?: { digest: string }): Standing {
  const { status, approval, submission, kept, noticed } = close;
  if (!approval && !submission) return { status, version: null, moved: false, kept: false };
  const digest = latest?.digest ?? submission?.digest ?? noticed ?? '';
  return {
    status: statusOf(close, digest),
    version: approval?.version ?? null,
    moved: approval !== null && approval.digest !== digest,
    kept: kept?.digest === digest,
  };
}

export const waitsForSomeone = ({ status, moved, kept }: Standing): boolean =>
  status === 'approved' ? moved && !kept : status !== 'collecting';
