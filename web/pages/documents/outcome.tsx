import type { ReactNode } from 'react';
import type { ImportResult } from '../../../queries/documents.ts';
import { counted } from '../../format.ts';
import { Badge, type IconName, type Tone } from '../../kit/index.ts';

export type Listed = ImportResult['documents'][number];

/** In the order in which they need a person. */
export const OUTCOMES: Record<Listed['outcome'], [name: string, Tone, IconName, afterCount: string]> = {
  failed: ['Failed', 'bad', 'alert', 'failed'],
  'needs-review': ['Needs review', 'warning', 'clock', 'waiting for review'],
  skipped: ['Skipped', 'neutral', 'close', 'skipped'],
  repeat: ['Repeat', 'neutral', 'refresh', 'sent before'],
  parsed: ['Read', 'good', 'check', 'read'],
};

export function OutcomeBadge({ outcome, setAside }: Pick<Listed, 'outcome'> & { setAside?: boolean }): ReactNode {
  const [name, tone, icon] = OUTCOMES[outcome];
  return (
    <Badge tone={tone} icon={icon}>
      {setAside && (outcome === 'skipped' || outcome === 'repeat') ? 'Set aside' : name}
    </Badge>
  );
}

/** The API puts the file's name before each, which a screen already shows. */
export const problemsOf = ({ name, problems }: Pick<Listed, 'name' | 'problems'>): string[] =>
  problems.map(({ message }) => message.slice(name.length + 2));

export const STILL_SET_ASIDE =
  'This file was withdrawn or skipped earlier, and still does not count. Open it to undo that decision.';

/** Why a document has its outcome, in a line. */
export function reasonOf(document: Listed): string {
  const { outcome, setAside, recordCount, supplier, invoice } = document;
  if (outcome === 'repeat' && setAside) return STILL_SET_ASIDE;
  if (outcome === 'repeat') return 'The same file has arrived before, so nothing changes.';
  if (setAside) return 'A reviewer set it aside.';
  const [first, ...rest] = problemsOf(document);
  const problem = first && (rest.length > 0 ? `${first} And ${counted(rest.length, 'more note')}.` : first);
  if (outcome !== 'parsed') return problem ?? '';
  return [counted(recordCount, 'record'), supplier, invoice && `invoice ${invoice}`, problem]
    .filter(Boolean)
    .join(' · ');
}
