// Where a meter and a period stand. Each state has a shape of its own, so that none depends on colour.
import type { ReactNode } from 'react';
import type { Standing } from '../../domain/close/standing.ts';
import type { MeterState } from '../../domain/emissions/meter-month.ts';
import { words } from '../format.ts';
import { Badge, type Tone } from './feedback.tsx';
import type { IconName } from './icon.tsx';

const RING = 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11Z';

const STATES: Record<MeterState, { meaning: string; line: string; solid?: string }> = {
  actual: { meaning: 'Every day has an actual figure.', line: RING, solid: RING },
  zero: { meaning: 'The month is covered, and nothing was used.', line: `${RING}M3 13 13 3` },
  estimated: {
    meaning: 'Some of the figure is estimated.',
    line: 'M2.5 6.5Q5 3.5 8 6t5.5-.5M2.5 11Q5 8 8 10.5t5.5-.5',
  },
  partial: { meaning: 'Some days have no figure.', line: RING, solid: 'M8 2.5a5.5 5.5 0 0 0 0 11Z' },
  pending: {
    meaning: 'Something of it waits for a decision.',
    line: 'M5 5.5a3 3 0 1 1 4.2 2.7C8.4 8.6 8 9 8 10M8 13v.1',
  },
  missing: { meaning: 'Nothing has arrived.', line: 'M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3' },
  failed: { meaning: 'A file arrived, but could not be read.', line: 'M3.5 3.5l9 9M12.5 3.5l-9 9' },
};

export const METER_STATES = Object.keys(STATES) as MeterState[];
export const meaningOf = (state: MeterState): string => STATES[state].meaning;

export const StateMark = ({ state }: { state: MeterState }): ReactNode => (
  <svg className={`state-mark ${state}`} viewBox="0 0 16 16" aria-hidden="true">
    <path d={STATES[state].line} />
    {STATES[state].solid && <path d={STATES[state].solid} fill="currentColor" />}
  </svg>
);

export const StateLabel = ({ state, children }: { state: MeterState; children?: ReactNode }): ReactNode => (
  <span className="state-label">
    <StateMark state={state} />
    {children ?? words(state)}
  </span>
);

export function statusLook({ status, version, moved, kept }: Standing): { tone: Tone; icon: IconName; text: string } {
  if (status === 'collecting') return { tone: 'neutral', icon: 'inbox', text: 'Collecting' };
  if (status === 'in-review') return { tone: 'info', icon: 'clock', text: 'In review' };
  if (status === 'revising') return { tone: 'info', icon: 'refresh', text: `Revising version ${version}` };
  if (moved && !kept) return { tone: 'warning', icon: 'alert', text: `Moved since version ${version}` };
  return { tone: 'good', icon: 'lock', text: moved ? `Version ${version} kept` : `Approved, version ${version}` };
}

export function StatusBadge(standing: Standing): ReactNode {
  const { text, ...look } = statusLook(standing);
  return <Badge {...look}>{text}</Badge>;
}
