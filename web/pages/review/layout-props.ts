import type { Item } from '../../../domain/review/item.ts';

export interface LayoutReviewProps {
  item: Item;
  /** Moves the inbox on to its next item. */
  onDecided(): void;
}
