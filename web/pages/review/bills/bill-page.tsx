import { type ReactNode, useState } from 'react';
import { anchorFor, type Target, type Value } from '../../../../domain/bills/pointing.ts';
import type { Proposal } from '../../../../domain/bills/proposal.ts';
import { Button, PageView } from '../../../kit/index.ts';
import { FIELD_NAMES } from './proposal.ts';

interface BillPageProps {
  document: string;
  proposal: Proposal;
  /** The field that a click on the page fills. */
  pointing?: Target;
  /** The values that a doubt is about, which are boxed in place of those that were read. */
  candidates?: Proposal['questions'][number]['candidates'];
  onPoint?(value: Value): void;
}

const percent = (fraction: number): string => `${fraction * 100}%`;

/** One page at a time, with every value that was read boxed. It opens where the first quantity stands. */
export function BillPage({
  document,
  proposal: { marks, values, pages },
  pointing,
  candidates,
  onPoint,
}: BillPageProps): ReactNode {
  const [page, setPage] = useState((candidates?.[0] ?? marks.find(({ field }) => field === 'quantity'))?.page ?? 1);
  const onPage = [...new Map(marks.filter((mark) => mark.page === page).map((mark) => [`${mark.box}`, mark])).values()];
  // In a table, the first row's label speaks for its column.
  const read = onPage.map(({ box, field }, index) => ({
    box,
    faint: pointing !== undefined,
    label: !pointing && onPage.findIndex((other) => other.field === field) === index ? FIELD_NAMES[field] : undefined,
  }));
  const inDoubt = new Map(candidates?.filter((each) => each.page === page).map(({ box }) => [`${box}`, box]));
  const boxes = candidates ? [...inDoubt.values()].map((box) => ({ box, label: 'In doubt' })) : read;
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
