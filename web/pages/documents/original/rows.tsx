import { type ReactNode, useState } from 'react';
import type { Place } from '../../../../domain/records/record.ts';
import type { Excerpt } from '../../../../readers/preview/rows.ts';
import { Button, Loading, Scroller, SelectField } from '../../../kit/index.ts';
import { useGet } from '../../../queries.ts';

type Row = Excerpt['rows'][number];

function Line({ row, width, kind }: { row: Row; width: number; kind?: 'headings' | 'marked' }): ReactNode {
  return (
    <tr className={kind} aria-current={kind === 'marked' || undefined}>
      <th scope="row">{row.number}</th>
      {Array.from({ length: width }, (_, column) => (
        <td key={column}>{row.cells[column]}</td>
      ))}
    </tr>
  );
}

/** A table's rows as they are written, under its headings. */
export function Rows(props: { document: string; label: string; place?: Place; compact?: boolean }): ReactNode {
  const { document, label, place, compact } = props;
  const limit = compact ? 3 : 15;
  const [{ sheet, from }, show] = useState({
    sheet: place?.sheet,
    from: Math.max(1, (place?.row ?? 1) - Math.floor(limit / 2)),
  });
  const { data, error } = useGet(
    `/documents/${document}/rows`,
    { sheet, from, limit },
    { keep: true, staleTime: Infinity },
  );
  if (!data) return error ? <p className="original-note">{error.message}</p> : <Loading />;
  const { header, rows, sheets, more } = data;
  if (rows.length === 0 && !header)
    return !place?.text && <p className="original-note">This document has no pages or rows to show.</p>;

  const lines = header && header.number < (rows[0]?.number ?? Infinity) ? [header, ...rows] : rows;
  const width = Math.max(...lines.map(({ cells }) => cells.length));
  const kindOf = ({ number }: Row): 'headings' | 'marked' | undefined => {
    if (number === place?.row && data.sheet === (place.sheet ?? null)) return 'marked';
    return number === header?.number ? 'headings' : undefined;
  };
  return (
    <>
      <Scroller label={label}>
        <table className="original-rows">
          <tbody>
            {lines.map((row) => (
              <Line key={row.number} row={row} width={width} kind={kindOf(row)} />
            ))}
          </tbody>
        </table>
      </Scroller>
      {!compact && (sheets.length > 1 || from > 1 || more) && (
        <div className="original-bar no-print">
          <span>
            Rows {rows[0]?.number} to {rows.at(-1)?.number}
          </span>
          {sheets.length > 1 && (
            <SelectField
              bare
              label="Sheet"
              options={sheets}
              value={data.sheet ?? ''}
              onChange={({ target }) => show({ sheet: target.value, from: 1 })}
            />
          )}
          <Button
            small
            icon="left"
            aria-label="Earlier rows"
            disabled={from === 1}
            onClick={() => show({ sheet, from: Math.max(1, from - limit) })}
          />
          <Button
            small
            icon="right"
            aria-label="Later rows"
            disabled={!more}
            onClick={() => show({ sheet, from: (rows.at(-1)?.number ?? 0) + 1 })}
          />
        </div>
      )}
    </>
  );
}
