// What a person can do to one record. None of it changes the original.

import { type ReactNode, useState } from 'react';
import { recordName } from '../../../../domain/records/record.ts';
import { inWrittenUnit } from '../../../../domain/records/written-unit.ts';
import { periodsOf } from '../../../../domain/shared/days.ts';
import type { Trace } from '../../../../queries/trace.ts';
import { api } from '../../../api.ts';
import { periodName } from '../../../format.ts';
import {
  Checkbox,
  FormButton,
  QuantityField,
  ReasonField,
  SelectField,
  TextField,
  type Values,
} from '../../../kit/index.ts';

export type Traced = Trace['records'][number];

/** A quantity that was left alone is not sent, so that converting it there and back cannot move it. */
function changedIn({ quantity, unit, ...rest }: Values, record: Traced): Values {
  const shown = inWrittenUnit(record);
  return quantity === shown.quantity && unit === shown.unit ? rest : { quantity, unit, ...rest };
}

export const Correct = ({ record }: { record: Traced }): ReactNode => (
  <FormButton
    small
    label="Correct"
    title={`Correct ${recordName(record)}`}
    description="What the document says stays in the trace. Approved versions do not move."
    submit="Save the correction"
    done="The record is corrected."
    onSubmit={(values) => api.post(`/records/${record.id}/correct`, changedIn(values, record))}
  >
    <div className="fields">
      <QuantityField pattern="-?\d+(\.\d+)?" defaultValue={inWrittenUnit(record).quantity} />
      <TextField label="Unit" name="unit" required defaultValue={inWrittenUnit(record).unit} />
      <TextField label="First day" name="start" type="date" required defaultValue={record.start} />
      <TextField label="Last day covered" name="end" type="date" required defaultValue={record.end} />
      <SelectField
        label="Quality"
        name="quality"
        defaultValue={record.quality}
        options={[
          ['actual', 'Actual'],
          ['estimated', 'Estimated'],
        ]}
      />
    </div>
    <ReasonField />
  </FormButton>
);

export const Withdraw = ({ record }: { record: Traced }): ReactNode => (
  <FormButton
    small
    label="Withdraw"
    title={`Withdraw ${recordName(record)}`}
    description="It stops counting, and stays in the trace. This can be undone."
    submit="Withdraw the record"
    danger
    done="The record is withdrawn."
    onSubmit={(values) => api.post(`/records/${record.id}/withdraw`, values)}
  >
    <ReasonField />
  </FormButton>
);

export function Split({ record }: { record: Traced }): ReactNode {
  const [ends, setEnds] = useState(false);
  const typed = record.parts.some(({ method }) => method === 'typed-split');
  return (
    <FormButton
      small
      label="Split"
      title={`Split ${recordName(record)} between its months`}
      description="Give quantities that add up to the whole, or percentages that add up to 100."
      submit="Save the split"
      done="The split is saved."
      onSubmit={({ reason, ...parts }) =>
        api.post(`/records/${record.id}/split`, { reason, parts: typed && ends ? null : parts })
      }
    >
      {typed && (
        <Checkbox
          label="End the typed split, and use the agreed method"
          checked={ends}
          onChange={() => setEnds(!ends)}
        />
      )}
      <div className="fields">
        {periodsOf(record).map((period) => (
          <QuantityField key={period} label={periodName(period)} name={period} disabled={typed && ends} />
        ))}
      </div>
      <ReasonField />
    </FormButton>
  );
}
