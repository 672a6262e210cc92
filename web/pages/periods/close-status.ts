// Where a close stands, in words, and the steps that it can take from there.
import type { Status } from '../../../domain/close/close.ts';
import type { Person } from '../../../domain/shared/access.ts';
import type { Timeline } from '../../../queries/periods.ts';
import { counted, moment } from '../../format.ts';
import type { Tone } from '../../kit/index.ts';
import type { Step } from './sign-off.tsx';

export type Events = Timeline['events'];
type Decision = { by: Person; at: string; reason: string | null } | null;

interface Stands {
  status: Status;
  version: number | null;
  moved: boolean;
  submission: Decision;
  kept: Decision;
  obstacle?: string;
  openItems?: number;
}

function whyBack(last: Events[number] | undefined): string | undefined {
  if (last?.type === 'returned') return `${last.by?.name} returned it${last.reason ? `: ${last.reason}` : '.'}`;
  // A submission that is no longer in review has been overtaken, even before the timeline says so.
  if (last?.type === 'figures-changed' || last?.type === 'submitted')
    return 'Its figures changed during review, so it must be submitted again.';
  if (last?.type !== 'revising' || !last.reason) return undefined;
  return last.by ? `${last.by.name} reopened it: ${last.reason}` : last.reason;
}

export function closeStatusOf(
  { status, version: number, moved, submission, kept, obstacle, openItems }: Stands,
  events: Events,
  timeZone: string,
): { tone: Tone; title: string; text: string; steps: Step[] } {
  const version = `version ${number}`;
  if (submission) {
    const next = obstacle ?? 'An owner approves it next.';
    const text = `Submitted by ${submission.by.name}, ${moment(submission.at, timeZone)}. ${next}`;
    return { tone: 'info', title: 'In review', text, steps: ['return', 'approve'] };
  }
  if (status !== 'approved') {
    const text = [whyBack(events.at(-1)), obstacle ?? 'A reviewer submits it once the data is in.']
      .filter(Boolean)
      .join('\n');
    return status === 'revising'
      ? { tone: 'info', title: `Revising ${version}`, text, steps: ['keep', 'submit'] }
      : { tone: 'neutral', title: 'Collecting', text, steps: ['submit'] };
  }
  if (openItems) {
    const title = `${counted(openItems, 'item')} for this month ${openItems > 1 ? 'wait' : 'waits'} for a decision`;
    const text = `What is held is not in ${version}, and may move the month once it is decided.`;
    return { tone: 'warning', title, text, steps: moved && !kept ? ['keep', 'revise'] : ['revise'] };
  }
  if (!moved) return { tone: 'good', title: `The latest data matches ${version}`, text: '', steps: ['revise'] };
  if (kept) {
    const text = `${kept.by.name} chose to keep it${kept.reason ? `: ${kept.reason}` : '.'}`;
    return { tone: 'neutral', title: `The latest data differs from ${version}`, text, steps: ['revise'] };
  }
  const text = 'An owner revises the month, or keeps the approved version.';
  return { tone: 'warning', title: `The figures have moved since ${version}`, text, steps: ['keep', 'revise'] };
}
