import type { ReactNode } from 'react';
import type { Item } from '../../../domain/review/item.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { counted, listed } from '../../format.ts';
import { Button, Card, Notice } from '../../kit/index.ts';
import { useMay } from '../../session.ts';
import { type Decided, Decision } from './decision.tsx';
import { offeredChoices } from './offers.ts';
import { kindName } from './wording.ts';

const LISTED = 5;

interface BulkProps {
  items: [Item, ...Item[]];
  onClear(): void;
  onDecided(decided: Decided): void;
}

/** One answer for several items, with their effect taken together. */
export function Bulk({ items, onClear, onDecided }: BulkProps): ReactNode {
  const everySite = useMay('read-figures', 'all-sites');
  // Each new meter needs details of its own.
  const choices = offeredChoices(items, everySite).filter((choice) => choice !== 'add-meter');
  const kinds = groupsOf(items, ({ kind }) => kind).map((same) => `${kindName(same[0].kind)} (${same.length})`);
  return (
    <Card
      title={`${counted(items.length, 'item')} selected`}
      description={listed(kinds, kinds.length)}
      actions={<Button onClick={onClear}>Clear the selection</Button>}
    >
      <ul className="stack tight questions">
        {items.slice(0, LISTED).map(({ id, message }) => (
          <li key={id}>{message}</li>
        ))}
        {items.length > LISTED && <li>and {items.length - LISTED} more</li>}
      </ul>
      {choices.length > 0 ? (
        <Decision key={choices.join()} allowed {...{ items, choices, onDecided }} />
      ) : (
        <Notice tone="warning">
          No one answer fits all of these. Select items of one kind, for meters of one activity.
        </Notice>
      )}
    </Card>
  );
}
