import { type ReactNode, useState } from 'react';
import { recordSummary } from '../../../domain/records/record.ts';
import { groupsOf, unique } from '../../../domain/shared/collections.ts';
import { lengthOf } from '../../../domain/shared/days.ts';
import { sum } from '../../../domain/shared/decimal.ts';
import type { Candidate, ItemDetail } from '../../../queries/item-detail.ts';
import { capitalised, counted, quantity, spanName, words } from '../../format.ts';
import { SelectField } from '../../kit/index.ts';
import { Evidence } from '../documents/original/evidence.tsx';

/** Every place is shown, so that two figures never look the same when they are not. */
const PLACES = 20;
const LISTED = 4;

interface Side {
  title: string;
  records: Candidate[];
  /** Of which `records` may be only the first. */
  count: number;
}

const each =
  (field: (record: Candidate) => string | undefined) =>
  ({ records }: Side): string[] =>
    unique(records.flatMap((record) => field(record) ?? []));

function totals({ records, count }: Side): string[] {
  if (records.length < count) return [];
  const measures = records.map((record) => (record.quantity === null ? record.original : record));
  return groupsOf(measures, ({ unit }) => unit).map((same) =>
    quantity(sum(same.map((measure) => measure.quantity ?? '0')), same[0].unit, PLACES),
  );
}

const written = ({ original }: Candidate): string => quantity(original.quantity, original.unit, PLACES);

const FIELDS: Record<string, (side: Side) => string[]> = {
  Quantity: totals,
  'As written': (side) => (side.records.map(written).join() === totals(side).join() ? [] : side.records.map(written)),
  Days: each(
    (record) => `${spanName(record)}${record.start < record.end ? ` (${counted(lengthOf(record), 'day')})` : ''}`,
  ),
  Quality: each(({ quality }) => words(quality)),
  Meter: each(({ meter, channel }) => [meter, channel].filter(Boolean).join(', channel ') || undefined),
  Direction: each(({ direction }) => (direction === 'fed-in' ? 'Fed to the grid' : undefined)),
  Supplier: each(({ supplier }) => supplier),
  Account: each(({ account }) => account),
  Invoice: each(({ invoice }) => invoice),
  Revision: each(({ revision }) => revision),
  Corrects: each(({ corrects }) => corrects),
  Records: ({ count }) => (count > 1 ? [count.toLocaleString('en')] : []),
};

/** Where one side has something to say under these, the other's plain value is shown beside it. */
const PLAIN: Record<string, (side: Side) => string[]> = {
  'As written': ({ records }) => records.map(written),
  Direction: () => ['Consumed'],
  Records: () => ['1'],
};

function Values({ values, differs }: { values: string[]; differs: boolean }): ReactNode {
  const shown = values.length > LISTED ? [...values.slice(0, LISTED - 1), 'and more'] : values;
  const text = shown.join('\n') || 'None';
  return <td>{differs ? <mark>{text}</mark> : text}</td>;
}

function Comparison({ sides }: { sides: Side[] }): ReactNode {
  const rows = Object.entries(FIELDS)
    .map(([name, field]) => ({ name, cells: sides.map(field) }))
    .filter(({ cells }) => cells.some((values) => values.length > 0))
    .map(({ name, cells }) => ({
      name,
      cells: cells.map((values, index) => (values.length > 0 ? values : (PLAIN[name]?.(sides[index] as Side) ?? []))),
    }));
  return (
    <table className="comparison">
      <thead>
        <tr>
          <td />
          {sides.map(({ title }) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, cells }) => {
          const differs = unique(cells.map((values) => values.join())).length > 1;
          return (
            <tr key={name} className={differs ? 'differs' : undefined}>
              <th scope="row">
                {name} {differs && <small>differs</small>}
              </th>
              {cells.map((values, index) => (
                <Values key={sides[index]?.title} values={values} differs={differs} />
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function SourceOf({ side: { title, records, count }, named }: { side: Side; named: boolean }): ReactNode {
  const [id, choose] = useState(0);
  const record = records.find((one) => one.id === id) ?? (records[0] as Candidate);
  return (
    <div className="stack tight">
      <Evidence compact record={record} of={named ? title : undefined} />
      {records.length > 1 && (
        <SelectField
          bare
          label={`${title}: the record to show`}
          hint={count > records.length && `The first ${records.length} of ${counted(count, 'record')}.`}
          value={record.id}
          options={records.map((one) => [String(one.id), capitalised(recordSummary(one))])}
          onChange={({ target }) => choose(Number(target.value))}
        />
      )}
    </div>
  );
}

/** What counts now beside what is held, with the differences marked and both originals in view. */
export function Candidates({ detail: { item, held, others } }: { detail: ItemDetail }): ReactNode {
  const heldTitle = item.kind === 'no-factor' ? 'Without emissions' : others.length > 0 ? 'New, held' : 'Held';
  const sides = [
    { title: 'Counts now', records: others, count: item.others.length },
    { title: heldTitle, records: held, count: item.records.length },
  ].filter(({ records }) => records.length > 0);
  if (sides.length === 0) return null;
  const pages = sides.every(({ records }) => records[0]?.place.page);
  return (
    <>
      <Comparison sides={sides} />
      <div className={pages ? 'columns' : 'stack'}>
        {sides.map((side) => (
          <SourceOf key={side.title} side={side} named={sides.length > 1} />
        ))}
      </div>
    </>
  );
}
