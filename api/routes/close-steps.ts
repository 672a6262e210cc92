// The steps of a close, as the routes of months, of ranges of months, and of longer periods all offer them.
import { z } from 'zod';
import { warningSchema } from '../../domain/close/checks.ts';
import { statusSchema } from '../../domain/close/close.ts';
import { gapsSchema } from '../../queries/report.ts';

const caution = z.string().nullable().describe('Says so when the period has not ended yet.');

export const stepResult = z.object({ period: z.string(), status: statusSchema, digest: z.string() });
export const submitResult = stepResult.extend({ gaps: gapsSchema, warnings: z.array(warningSchema), caution });
export const approveResult = stepResult.extend({
  version: z.number(),
  seal: z.string(),
  selfApproved: z.boolean(),
  caution,
});
export const keepResult = stepResult.extend({
  awaitsSecondOwner: z.boolean().optional().describe('Beyond the materiality threshold: it is not kept yet.'),
});
