import { z } from 'zod';
import { periodSchema } from '../days.ts';
import { scheduleSchema } from '../schedule.ts';

export const scheduleCommands = {
  'set-schedule': scheduleSchema.partial(),
  'run-close': z.object({ period: periodSchema }),
  'confirm-sites': z.object({}),
};
