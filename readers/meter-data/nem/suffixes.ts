// What a NEM12 channel holds, by the first letter of its suffix, from AEMO's NMI Procedure.
import type { Direction } from '../../../domain/records/record.ts';

export interface Meaning {
  stream: 'master' | 'average' | 'net' | 'unknown';
  direction: Direction;
  /** An average goes by its master's name, so that either replaces the other. A net stream is for the whole meter. */
  name?: string;
}

const NOT_READ: [letters: string, reason: string][] = [
  ['CF', "a check meter's copy"],
  ['JKLPQRX', 'reactive energy'],
  ['STU', 'apparent energy'],
  ['G', 'power factor'],
  ['HYMW', 'Q or par metering'],
  ['VZ', 'volts or amperes'],
];

/** The meaning, or why the channel is not read. The format speaks from the grid's side: it "exports" what we consume. */
export function meaningOf(suffix: string): Meaning | string {
  const [letter, element] = [suffix.charAt(0), suffix.slice(1)];
  if ('ED'.includes(letter))
    return { stream: letter === 'E' ? 'master' : 'average', direction: 'consumed', name: `E${element}` };
  if ('BA'.includes(letter))
    return { stream: letter === 'B' ? 'master' : 'average', direction: 'fed-in', name: `B${element}` };
  if (letter === 'N') return { stream: 'net', direction: 'consumed' };
  return (
    NOT_READ.find(([letters]) => letters.includes(letter))?.[1] ?? {
      stream: 'unknown',
      direction: 'consumed',
      name: suffix,
    }
  );
}
