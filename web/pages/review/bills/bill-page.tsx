import { type ReactNode, useState } from 'react';
import type { Proposal } from '../../../../domain/bills/proposal.ts';
import { Button, PageView } from '../../../kit/index.ts';
import { anchorFor, FIELD_NAMES, type Field, type Value } from './proposal.ts';

interface BillPageProps {
  document: string;
  proposal: Proposal;
  /** The field that a click on the page fills. */
  pointing?: Field;
  onPoint?(value: Value): void;
}

const percent = (fraction: number): string => `${fraction * 100}%`;

/** One page at a time, with every value that was read boxed. It opens where the first quantity stands. */
export function BillPage({
  document,
  proposal: { marks, values, pages },
  pointing,
  onPoint,
}: BillPageProps): ReactNode {
  const [page, setPage] = useState(marks.find(({ field }) => field === 'quantity')?.page ?? 1);
  const onPage = [...new Map(marks.filter((mark) => mark.page === page).map((mark) => [`${mark.box}`, mark])).values()];
  // In a table, the first row's label speaks for its column.
  const boxes = onPage.map(({ box, field }, index) => ({
    box,
    faint: pointing !== undefined,
    label: !pointing && onPage.findIndex((other) => other.field === field) === index ? FIELD_NAMES[field] : undefined,
  }));
  const targets = pointing ? values.filter((value) => value.page === page && anchorFor(pointing, value)) : [];
  return (
    <div className="stack bill-page">
      {pages > 1 && (
        <div className="row">
          <Button
            small
            icon="left"
            aria-label="Previous page"
            disabled={page === 1}
            onClick={() => setPage(page - 1)}
          />
          <span className="muted">
            Page {page} of {pages}
          </span>
          <Button
            small
            icon="right"
            aria-label="Next page"
            disabled={page === pages}
            onClick={() => setPage(page + 1)}
          />
        </div>
      )}
      <PageView document={document} page={page} boxes={boxes}>
        {pointing &&
          targets.map((value) => (
            <button
              key={`${value.box}`}
              type="button"
              className="bill-target"
              aria-label={`${value.text}, ${anchorFor(pointing, value)?.side} ${anchorFor(pointing, value)?.label}`}
              style={{
                left: percent(value.box[0]),
                top: percent(value.box[1]),
                width: percent(value.box[2]),
                height: percent(value.box[3]),
              }}
              onClick={() => onPoint?.(value)}
            />
          ))}
      </PageView>
    </div>
  );
}
