import { type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'react-router';
import type { Item } from '../../../domain/review/item.ts';
import { kindName, monthsOf } from './wording.ts';

interface ListProps {
  items: readonly Item[];
  current: string | undefined;
  linkTo(item: Item): string;
  /** Absent for someone who cannot decide. */
  selection?: { has(id: string): boolean; toggle(item: Item): void };
}

export function ItemList({ items, current, linkTo, selection }: ListProps): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    // Only the list scrolls to the current item, never the page.
    const [view, row] = [
      list.current,
      list.current?.querySelector<HTMLElement>(`[data-item="${CSS.escape(current ?? '')}"]`),
    ];
    if (!view || !row) return;
    const lowest = row.offsetTop + row.offsetHeight - view.clientHeight;
    view.scrollTop = Math.min(row.offsetTop, Math.max(view.scrollTop, lowest));
  }, [current]);
  return (
    <ul ref={list} className="inbox-items" aria-label="Open items">
      {items.map((item) => (
        <li key={item.id} data-item={item.id} className={item.id === current ? 'current' : undefined}>
          {selection && (
            <label>
              <input
                type="checkbox"
                aria-label={`Select: ${item.message}`}
                checked={selection.has(item.id)}
                onChange={() => selection.toggle(item)}
              />
            </label>
          )}
          <Link to={linkTo(item)} aria-current={item.id === current || undefined}>
            <strong>{kindName(item.kind)}</strong>
            <span>{item.meter ?? item.message}</span>
            <small>{monthsOf(item)}</small>
          </Link>
        </li>
      ))}
    </ul>
  );
}
