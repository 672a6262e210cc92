import { abandonHandoff, advanceHandoff } from './handoff.ts';
import { settleSync } from './removals.ts';
import { abandonSync, nextSync, syncSource } from './sync.ts';

export const CONNECTION_WORK = { nextSync, syncSource, abandonSync, settleSync, advanceHandoff, abandonHandoff };
