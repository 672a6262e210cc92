import { type ReactNode, useState } from 'react';
import { isMetered, traitsOf } from '../../../domain/meters/activity.ts';
import { usedBetween } from '../../../domain/records/dial.ts';
import type { Span } from '../../../domain/shared/days.ts';
import { unitNames } from '../../../domain/shared/units.ts';
import type { Missing } from '../../../queries/missing.ts';
import { api } from '../../api.ts';
import { activityLabel, listed, spanName } from '../../format.ts';
import { Button, Form, QuantityField, SelectField, TextField, type Values } from '../../kit/index.ts';

const WAYS = {
  metered: [
    ['dial', 'The numbers on the meter'],
    ['amount', 'The amount used'],
    ['nil', 'Nothing was used'],
  ],
  delivered: [
    ['amount', 'Deliveries'],
    ['nil', 'Nothing was delivered'],
  ],
} as const;

function Delivery({ row, days }: { row: number; days: Span }): ReactNode {
  const number = row > 0 ? ` (${row + 1})` : '';
  return (
    <>
      <TextField
        label={`Delivered on${number}`}
        name={`day${row}`}
        type="date"
        required
        min={days.start}
        max={days.end}
      />
      <QuantityField label={`Quantity${number}`} name={`quantity${row}`} />
    </>
  );
}

export function Figure({
  meter,
  site,
  activity,
  gaps,
  open,
}: Missing['meters'][number] & { open: boolean }): ReactNode {
  const metered = isMetered(activity);
  const ways = WAYS[metered ? 'metered' : 'delivered'];
  const [way, setWay] = useState<string>(ways[0][0]);
  const [rows, setRows] = useState([0]);
  const { units } = traitsOf(activity);
  const [days] = gaps;

  function figuresOf(values: Values): object[] {
    const { start, end, first = '', last = '', quantity } = values;
    if (way === 'nil') return gaps.map((gap) => ({ ...gap, quantity: '0' }));
    if (way === 'dial') return [{ start, end, quantity: usedBetween(first, last), dial: { first, last } }];
    if (metered) return [{ start, end, quantity }];
    return rows.map((row) => ({
      start: values[`day${row}`],
      end: values[`day${row}`],
      quantity: values[`quantity${row}`],
    }));
  }

  async function send(values: Values): Promise<unknown> {
    const { first, last, unit = units[0] } = values;
    const reason = way === 'dial' ? `The meter showed ${first}, then ${last}` : 'Typed in answer to a reminder';
    const records = figuresOf(values).map((figure) => ({ meter, unit, quality: 'actual', ...figure }));
    return api.post('/entries', { reason, records });
  }

  return (
    <details className="lacking" open={open}>
      <summary>
        <strong>{meter}</strong>
        <small>
          {[site !== meter && site, activityLabel(activity), listed(gaps.map(spanName))].filter(Boolean).join(' · ')}
        </small>
      </summary>
      {days ? (
        <Form submit="Send" done={`The figure for ${meter} is in.`} onSubmit={send}>
          <SelectField
            label="What you have"
            value={way}
            options={ways}
            onChange={({ target }) => setWay(target.value)}
          />
          {way !== 'nil' && (
            <div className="pairs">
              {metered ? (
                <>
                  <TextField label="First day" name="start" type="date" required defaultValue={days.start} />
                  <TextField label="Last day" name="end" type="date" required defaultValue={days.end} />
                </>
              ) : (
                rows.map((row) => <Delivery key={row} row={row} days={days} />)
              )}
              {way === 'dial' ? (
                <>
                  <QuantityField label="Reading at the start" name="first" />
                  <QuantityField label="Reading at the end" name="last" />
                </>
              ) : (
                metered && <QuantityField />
              )}
              {/* A gas meter shows volume and its bill energy, so no unit is chosen beforehand. */}
              <SelectField label="Unit" name="unit" required options={[['', 'Choose'], ...unitNames(units)]} />
            </div>
          )}
          {way === 'amount' && !metered && (
            <>
              <small>List every delivery of the month before you send.</small>
              <div className="row">
                <Button onClick={() => setRows([...rows, rows.length])}>Add a delivery</Button>
                {rows.length > 1 && <Button onClick={() => setRows(rows.slice(0, -1))}>Remove the last</Button>}
              </div>
            </>
          )}
          {way === 'dial' && <small>If the meter has a multiplier, such as ×10, give the amount used instead.</small>}
        </Form>
      ) : (
        <p>Every day has a figure, but a part of the meter or a file is missing. Send the bill.</p>
      )}
    </details>
  );
}
