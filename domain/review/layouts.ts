import type { Reading } from '../records/reading.ts';
import { groupsOf } from '../shared/collections.ts';
import { listed } from '../shared/wording.ts';
import type { Answers } from './decision.ts';
import { type Item, item, itemId } from './item.ts';

interface Waiting {
  sha256: string;
  name: string;
  reading: Pick<Reading, 'outcome' | 'layout' | 'toConfirm' | 'problems'>;
}

/** One question for each layout, however many documents wait on it. */
export function layoutItems(unread: readonly Waiting[], answers: Answers): Item[] {
  const held = unread.filter(({ reading }) => reading.outcome === 'needs-review');
  return groupsOf(held, ({ sha256, reading }) => reading.layout ?? sha256).map((same) => {
    const [{ sha256, reading }] = same;
    const subject = reading.layout ?? sha256;
    let round = 0;
    while (answers.to(itemId('new-layout', subject, round))) round += 1;
    return item({
      id: itemId('new-layout', subject, round),
      kind: 'new-layout',
      message: `${listed(same.map(({ name }) => name))}: ${reading.problems.map(({ message }) => message).join(' ')}`,
      documents: same.map((document) => document.sha256),
      subject,
      teaches: reading.toConfirm?.kind,
      ...(reading.toConfirm ? {} : { choices: ['skip'] }),
    });
  });
}
