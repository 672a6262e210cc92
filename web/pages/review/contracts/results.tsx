// What a held file would give: its totals by month and by meter, and its first records.
import type { ReactNode } from 'react';
import type { Subtotal } from '../../../../domain/contracts/tally.ts';
import type { ReadRecord } from '../../../../domain/records/record.ts';
import type { Preview } from '../../../../readers/tables/proposals/preview.ts';
import { activityLabel, counted, periodName, quantity, spanName, words } from '../../../format.ts';
import { Badge, Table } from '../../../kit/index.ts';

const PREVIEWED = 12;

const Subtotals = ({ by, rows }: { by: 'Month' | 'Meter'; rows: Subtotal[] }): ReactNode => (
  <div className="subtotals">
    <Table<Subtotal>
      label={`Totals by ${by.toLowerCase()}`}
      rows={rows}
      rowKey={(_, index) => index}
      columns={[
        { header: by, cell: ({ of }) => (by === 'Month' ? periodName(of) : of || 'Not named') },
        { header: 'Activity', cell: ({ activity }) => activity && activityLabel(activity) },
        {
          header: 'Total',
          numeric: true,
          cell: (total) => (
            <>
              {total.direction !== 'consumed' && <Badge>{words(total.direction)}</Badge>}{' '}
              {quantity(total.quantity, total.unit)}
            </>
          ),
        },
      ]}
    />
  </div>
);

export const Results = ({ months, meters, records, recordCount }: Preview): ReactNode =>
  records.length > 0 && (
    <>
      <h3>What would count</h3>
      <div className="value-lists">
        <Subtotals by="Month" rows={months} />
        <Subtotals by="Meter" rows={meters} />
      </div>
      <h3>
        {recordCount > PREVIEWED ? `The first of ${counted(recordCount, 'record')}` : counted(recordCount, 'record')}
      </h3>
      <Table<ReadRecord>
        label="Records that would result"
        rows={records.slice(0, PREVIEWED)}
        rowKey={(_, index) => index}
        columns={[
          {
            header: 'Meter',
            cell: ({ meter, account, channel }) => [meter ?? account, channel].filter(Boolean).join(', '),
          },
          { header: 'Activity', secondary: true, cell: ({ activity }) => activity && activityLabel(activity) },
          { header: 'Days covered', cell: (record) => spanName(record) },
          {
            header: 'Quantity',
            numeric: true,
            cell: ({ original, direction, quality }) => (
              <>
                {direction !== 'consumed' && <Badge>{words(direction)}</Badge>}{' '}
                {quality === 'estimated' && <Badge tone="warning">estimated</Badge>}{' '}
                {quantity(original.quantity, original.unit)}
              </>
            ),
          },
        ]}
      />
    </>
  );
