import { type ReactNode, useState } from 'react';
import type { Proposal } from '../../../../domain/bills/proposal.ts';
import type { ReadRecord } from '../../../../domain/records/record.ts';
import { Button, ReasonField, SelectField, TextField } from '../../../kit/index.ts';
import { DIRECTIONS, SUPPLIES, UNITS } from './settings.tsx';

const PARTS = ['meter', 'activity', 'start', 'end', 'quantity', 'unit', 'direction', 'quality'];

/** The correction that the fields below spell out. */
export function typedCorrection(values: Record<string, string | undefined>): object {
  const keys = Object.keys(values).flatMap((name) => /^quantity-(\d+)$/.exec(name)?.[1] ?? []);
  const { invoice, account, corrects } = values;
  return {
    invoice,
    account,
    corrects,
    lines: keys.map((key) => Object.fromEntries(PARTS.map((part) => [part, values[`${part}-${key}`]]))),
  };
}

export function TypedLines({ proposal: { records, invoice, account } }: { proposal: Proposal }): ReactNode {
  const [lines, setLines] = useState<[number, ReadRecord?][]>(records.length > 0 ? [...records.entries()] : [[0]]);
  return (
    <>
      <div className="fields">
        <TextField label="Invoice number" name="invoice" defaultValue={invoice} />
        <TextField label="Account" name="account" defaultValue={account} />
        <TextField label="Invoice that it corrects" name="corrects" defaultValue={records[0]?.corrects} />
      </div>
      {lines.map(([key, record], index) => (
        <fieldset key={key} className="bill-pointed">
          <legend>Line {index + 1}</legend>
          <TextField label="Meter" name={`meter-${key}`} defaultValue={record?.meter} />
          <SelectField
            label="Supply"
            name={`activity-${key}`}
            defaultValue={record?.activity}
            options={[...SUPPLIES, ...(record?.activity?.startsWith('refrigerant-') ? [record.activity] : [])]}
          />
          <TextField label="First day" name={`start-${key}`} type="date" required defaultValue={record?.start} />
          <TextField label="Last day covered" name={`end-${key}`} type="date" required defaultValue={record?.end} />
          <TextField
            label="Quantity"
            name={`quantity-${key}`}
            required
            inputMode="decimal"
            pattern="-?\d+(\.\d+)?"
            title="A number such as 1250.5"
            defaultValue={record?.original.quantity}
          />
          <TextField
            label="Unit"
            name={`unit-${key}`}
            required
            suggestions={UNITS}
            defaultValue={record?.original.unit ?? 'kWh'}
          />
          <SelectField
            label="Direction"
            name={`direction-${key}`}
            options={DIRECTIONS}
            defaultValue={record?.direction}
          />
          <SelectField
            label="Quality"
            name={`quality-${key}`}
            options={['actual', 'estimated']}
            defaultValue={record?.quality}
          />
          <Button small variant="quiet" onClick={() => setLines(lines.filter(([other]) => other !== key))}>
            Remove
          </Button>
        </fieldset>
      ))}
      <div className="row">
        <Button small onClick={() => setLines([...lines, [(lines.at(-1)?.[0] ?? 0) + 1]])}>
          Add a line
        </Button>
      </div>
      <ReasonField />
    </>
  );
}
