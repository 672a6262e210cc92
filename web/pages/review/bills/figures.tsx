import type { ReactNode } from 'react';
import type { Proposal } from '../../../../domain/bills/proposal.ts';
import { activityName } from '../../../../domain/meters/activity.ts';
import { amount, spanName } from '../../../../domain/shared/wording.ts';
import { Badge, Notice, Table } from '../../../kit/index.ts';

export function Figures({ proposal: { records, lacks } }: { proposal: Proposal }): ReactNode {
  return (
    <Table
      label="Figures read from the bill"
      rows={records}
      rowKey={(_, index) => index}
      empty={!lacks && <Notice title="No consumption">The document will count as read, with no records.</Notice>}
      columns={[
        {
          header: 'Supply',
          cell: ({ activity = '', meter, direction }) => (
            <>
              {activityName(activity)} {direction === 'fed-in' && <Badge>fed in</Badge>}
              {meter && <div className="muted">{meter}</div>}
            </>
          ),
        },
        { header: 'Days covered', cell: (record) => spanName(record) },
        {
          header: 'Quantity',
          numeric: true,
          cell: ({ original, quality }) => (
            <>
              <strong>{amount(original.quantity, original.unit)}</strong>{' '}
              {quality === 'estimated' && <Badge tone="warning">estimated</Badge>}
            </>
          ),
        },
        ...(records.some(({ cost }) => cost)
          ? [
              {
                header: 'Cost',
                numeric: true,
                cell: ({ cost, currency = '' }: Proposal['records'][number]) => cost && amount(cost, currency),
              },
            ]
          : []),
      ]}
    />
  );
}

const sentences = (texts: readonly string[]): ReactNode => (
  <ul className="bill-sentences">
    {[...new Set(texts)].map((text) => (
      <li key={text}>{text}</li>
    ))}
  </ul>
);

const FEW = 4;

interface ChecksProps {
  proposal: Proposal;
  /** Its questions are put elsewhere on the screen. */
  isAsked?: boolean;
}

export function Checks({
  proposal: { proofs, doubts: all, questions, scanned, template },
  isAsked,
}: ChecksProps): ReactNode {
  const doubts = all.filter((doubt) => !isAsked || !questions.some(({ message }) => message === doubt));
  return (
    <>
      {doubts.length > 0 && (
        <Notice tone="warning" title="Check these against the page">
          {sentences(doubts)}
        </Notice>
      )}
      {scanned && (
        <Notice title="Read from a picture">
          Any digit may have been misread, so compare each figure with the page.
        </Notice>
      )}
      {proofs.length > 0 ? (
        <details open={proofs.length <= FEW}>
          <summary>Sums on the bill that hold: {proofs.length}</summary>
          {sentences(proofs)}
        </details>
      ) : (
        template && <p className="muted">No arithmetic on the bill confirms this reading.</p>
      )}
    </>
  );
}
