import type { Key, ReactNode } from 'react';
import type { Page } from '../../queries/paging.ts';
import { Button } from './button.tsx';

export interface Column<Row> {
  header: string;
  cell(row: Row): ReactNode;
  /** Right-aligned, with digits of one width. */
  numeric?: boolean;
  /** Left out at phone width. */
  secondary?: boolean;
  /** For a column of buttons: the header is only read aloud. */
  actions?: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: (Column<Row> | false)[];
  rows: readonly Row[];
  rowKey(row: Row, index: number): Key;
  /** Shown in place of a table with no rows. */
  empty?: ReactNode;
  selected?(row: Row): boolean;
}

const classOf = ({ numeric, secondary, actions }: Omit<Column<never>, 'cell'>): string =>
  [numeric && 'numeric', secondary && 'secondary', actions && 'actions'].filter(Boolean).join(' ');

/** Content that may be wider than the screen, which the keyboard can then scroll. */
export const Scroller = ({ label, children }: { label: string; children: ReactNode }): ReactNode => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
  <section className="scroller" aria-label={label} tabIndex={0}>
    {children}
  </section>
);

/** On a narrow screen, a table that does not fit shows each row as a list. The styles say what narrow is. */
function stackIfTooWide(table: HTMLTableElement): () => void {
  const scroller = table.parentElement as HTMLElement;
  const fit = (): void => {
    table.classList.remove('stacked');
    table.classList.toggle('stacked', scroller.scrollWidth > scroller.clientWidth);
  };
  const rows = new MutationObserver(fit);
  rows.observe(table, { childList: true, characterData: true, subtree: true });
  addEventListener('resize', fit);
  // One that is folded away has no width until it is shown.
  const shown = new IntersectionObserver(fit);
  shown.observe(scroller);
  void document.fonts.ready.then(fit);
  fit();
  return () => {
    rows.disconnect();
    shown.disconnect();
    removeEventListener('resize', fit);
  };
}

export function Table<Row>({ label, columns, rows, rowKey, empty, selected }: TableProps<Row>): ReactNode {
  if (rows.length === 0 && empty) return empty;
  const shown = columns.filter((column) => column !== false);
  return (
    <Scroller label={label}>
      <table className="table" ref={stackIfTooWide}>
        <thead>
          <tr>
            {shown.map((column) => (
              <th key={column.header} scope="col" className={classOf(column)}>
                <span className={column.actions ? 'unseen' : undefined}>{column.header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={rowKey(row, index)} className={selected?.(row) ? 'selected' : undefined}>
              {shown.map((column) => (
                <td
                  key={column.header}
                  className={classOf(column)}
                  data-label={column.actions ? undefined : column.header}
                >
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

export const PAGE_SIZE = 50;

interface PagerProps {
  page: Page;
  offset: string | number | undefined;
  limit?: number;
  onChange(offset: number): void;
}

export function Pager({ page, offset, limit = PAGE_SIZE, onChange }: PagerProps): ReactNode {
  const first = Number(offset ?? 0);
  if (first === 0 && page.next === null) return null;
  const [from, to, total] = [first + 1, page.next ?? page.total, page.total].map((count) =>
    Math.min(count, page.total).toLocaleString('en'),
  );
  return (
    <div className="pager">
      <span className="muted">
        {from} to {to} of {total}
      </span>
      <Button small icon="left" disabled={first === 0} onClick={() => onChange(Math.max(0, first - limit))}>
        Previous
      </Button>
      <Button small icon="right" disabled={page.next === null} onClick={() => onChange(page.next ?? 0)}>
        Next
      </Button>
    </div>
  );
}
