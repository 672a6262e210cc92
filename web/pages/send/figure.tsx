import { type ReactNode, useState } from 'react';
import { isMetered, traitsOf } from '../../../domain/meters/activity.ts';
import { usedBetween } from '../../../domain/records/dial.ts';
import { unitNames } from '../../../domain/shared/units.ts';
import type { Missing } from '../../../queries/missing.ts';
import { api } from '../../api.ts';
import { activityLabel, listed, spanName } from '../../format.ts';
import { Form, QuantityField, SelectField, TextField, type Values } from '../../kit/index.ts';

const WAYS = {
  metered: [
    ['dial', 'The numbers on the meter'],
    ['amount', 'The amount used'],
    ['nil', 'Nothing was used'],
  ],
  delivered: [
    ['amount', 'A delivery'],
    ['nil', 'Nothing was delivered'],
  ],
} as const;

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
  const { units } = traitsOf(activity);
  const [days] = gaps;

  async function send({
    start,
    end = start,
    first = '',
    last = '',
    quantity = '0',
    unit = units[0],
  }: Values): Promise<unknown> {
    const reason = way === 'dial' ? `The meter showed ${first}, then ${last}` : 'Typed in answer to a reminder';
    const figure = { meter, quantity: way === 'dial' ? usedBetween(first, last) : quantity, unit, quality: 'actual' };
    const spans = way === 'nil' ? gaps : [{ start, end }];
    return api.post('/entries', { reason, records: spans.map((span) => ({ ...figure, ...span })) });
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
                <TextField label="Delivered on" name="start" type="date" required min={days.start} max={days.end} />
              )}
              {way === 'dial' ? (
                <>
                  <QuantityField label="Reading at the start" name="first" />
                  <QuantityField label="Reading at the end" name="last" />
                </>
              ) : (
                <QuantityField />
              )}
              {/* A gas meter shows volume and its bill energy, so no unit is chosen beforehand. */}
              <SelectField label="Unit" name="unit" required options={[['', 'Choose'], ...unitNames(units)]} />
            </div>
          )}
          {way === 'dial' && <small>If the meter has a multiplier, such as ×10, give the amount used instead.</small>}
        </Form>
      ) : (
        <p>Every day has a figure, but a part of the meter or a file is missing. Send the bill.</p>
      )}
    </details>
  );
}
