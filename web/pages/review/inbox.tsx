import { type ReactNode, useState } from 'react';
import type { Item } from '../../../domain/review/item.ts';
import { isNonEmpty } from '../../../domain/shared/collections.ts';
import { api } from '../../api.ts';
import { counted } from '../../format.ts';
import { Button, Card, Empty, LinkButton, Loaded, Notice, PAGE_SIZE, Pager, toast } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { Bulk } from './bulk.tsx';
import type { Decided } from './decision.tsx';
import { ItemView } from './item.tsx';
import { useKeys } from './keys.ts';
import { ItemList } from './list.tsx';
import { UndoDialog } from './undo.tsx';
import { choiceName } from './wording.ts';

/** As many as the effect of a choice can be asked for. */
const MOST_SELECTED = 500;

const Keys = (): ReactNode => (
  <p className="inbox-keys muted">
    <span>
      <kbd>J</kbd> <kbd>K</kbd> move
    </span>
    <span>
      <kbd>1</kbd> <kbd>2</kbd> <kbd>3</kbd> choose
    </span>
    <span>
      <kbd>Enter</kbd> decide
    </span>
    <span>
      <kbd>X</kbd> select
    </span>
    <span>
      <kbd>U</kbd> undo
    </span>
  </p>
);

function LastDecision({ last: { items, choice }, onUndone }: { last: Decided; onUndone(): void }): ReactNode {
  const [open, setOpen] = useState(false);
  useKeys({ u: () => setOpen(true) });
  const what = `${counted(items.length, 'item')} decided${choice && `: ${choiceName(choice)}`}.`;
  return (
    <>
      <Notice
        tone="good"
        actions={
          <Button small onClick={() => setOpen(true)}>
            Undo
          </Button>
        }
      >
        {what}
      </Notice>
      {open && <UndoDialog items={items} description={what} onUndone={onUndone} onClose={() => setOpen(false)} />}
    </>
  );
}

export function useOpenItems(): ReturnType<typeof useGet<'/items'>> {
  const [{ period, kind, search, offset }] = useFilters();
  return useGet('/items', { period, kind, search, offset, limit: PAGE_SIZE }, { keep: true });
}

export function Inbox(): ReactNode {
  const [{ item: opened, offset, ...filters }, setFilters] = useFilters();
  const query = useOpenItems();
  const reviewer = useMay('review');
  const [selected, select] = useState<Item[]>([]);
  const [last, setLast] = useState<Decided & { position: number; at: number }>();

  // Until the list has been loaded again, it still has what was just decided.
  const gone = last && query.dataUpdatedAt <= last.at ? last.items : [];
  const items = query.data?.items.filter(({ id }) => !gone.includes(id)) ?? [];
  const currentId = opened ?? (items[last?.position ?? 0] ?? items.at(-1))?.id;
  const position = items.findIndex(({ id }) => id === currentId);
  const current = items[position];

  const has = (id: string): boolean => selected.some((item) => item.id === id);
  const toggle = (item: Item): void =>
    select(has(item.id) ? selected.filter(({ id }) => id !== item.id) : [...selected, item].slice(0, MOST_SELECTED));
  const selectAll = (): Promise<void> =>
    api.get('/items', { ...filters, limit: MOST_SELECTED }).then(
      (all) => select(all.items),
      (error) => toast(error.message),
    );
  const step = (by: number) => (): void => {
    const next = items[position + by];
    if (next) setFilters({ item: next.id, offset });
  };
  useKeys({ j: step(1), k: step(-1), x: reviewer && current ? () => toggle(current) : undefined });

  function onDecided(decided: Decided): void {
    setLast({ ...decided, position: Math.max(position, 0), at: Date.now() });
    select(selected.filter(({ id }) => !decided.items.includes(id)));
    setFilters({ item: null, offset: items.every(({ id }) => decided.items.includes(id)) ? null : offset });
    scrollTo(0, 0);
  }

  const bulk = selected.length > 1 && isNonEmpty(selected) ? selected : undefined;
  const layout = ['inbox', opened && 'opened', bulk && 'bulk', !bulk && current?.teaches && 'wide'];
  const filtered = Boolean(filters.period || filters.kind || filters.search);
  return (
    <>
      <div role="status" className="inbox-status">
        {last && <LastDecision key={last.at} last={last} onUndone={() => setLast(undefined)} />}
      </div>
      <Loaded query={query}>
        {({ page }) =>
          currentId === undefined ? (
            <Card>
              <Empty icon="done" title={filtered ? 'No open item matches' : 'Nothing waits for review'}>
                {!filtered && 'When a file leaves something unclear, its data is held and the question appears here.'}
              </Empty>
            </Card>
          ) : (
            <div className={layout.filter(Boolean).join(' ')}>
              <div className="inbox-list card">
                <div className="row spread">
                  <strong>{counted(page.total, 'open item')}</strong>
                  {reviewer && page.total > 1 && (
                    <Button small variant="quiet" onClick={selectAll}>
                      {page.total > MOST_SELECTED ? `Select ${MOST_SELECTED}` : 'Select all'}
                    </Button>
                  )}
                </div>
                <ItemList
                  items={items}
                  current={currentId}
                  linkTo={({ id }) => paths.review({ ...filters, offset, item: id })}
                  selection={reviewer ? { has, toggle } : undefined}
                />
                <Pager page={page} offset={offset} onChange={(next) => setFilters({ offset: next, item: null })} />
                {reviewer && <Keys />}
              </div>
              <div className="inbox-item stack">
                <div className="inbox-back">
                  <LinkButton small icon="left" to={paths.review({ ...filters, offset })}>
                    All items
                  </LinkButton>
                </div>
                {bulk ? (
                  <Bulk items={bulk} onClear={() => select([])} onDecided={onDecided} />
                ) : (
                  <ItemView key={currentId} id={currentId} onDecided={onDecided} />
                )}
              </div>
            </div>
          )
        }
      </Loaded>
    </>
  );
}
