import { type OwnWork, ownWorkLine } from '../domain/audit/own-work.ts';
import { groupsOf } from '../domain/shared/collections.ts';
import type { Lines } from './define.ts';

const MOST_SHOWN = 10;

/** `role` is such as "who approved it". */
export const showOwnWork = (work: readonly OwnWork[] = [], role: string): Lines =>
  groupsOf(work, ({ by }) => by.id).map((own) => [
    `${own[0].by.name}, ${role}, had a hand in these figures:`,
    own.slice(0, MOST_SHOWN).map((each) => `  ${ownWorkLine(each)}`),
    own.length > MOST_SHOWN && `  and ${own.length - MOST_SHOWN} more, which --json lists`,
  ]);
