// What a reviewer can say about a layout that pointing cannot.
import type { ReactNode } from 'react';
import type { Changes, PointedQuantity, Template } from '../../../../domain/bills/template.ts';
import { ACTIVITIES, activityName, isMetered } from '../../../../domain/meters/activity.ts';
import { unitNames } from '../../../../domain/shared/units.ts';
import { Button, SelectField } from '../../../kit/index.ts';

interface SettingsProps {
  template: Template;
  onChange(changes: Changes): void;
}

type Option = readonly [string, string];
export const SUPPLIES = ACTIVITIES.map((activity): Option => [activity, activityName(activity)]);
export const UNITS = unitNames(['kWh', 'm3', 'L', 'kg']);
export const DIRECTIONS: Option[] = [
  ['consumed', 'Used'],
  ['fed-in', 'Fed in'],
];
const AS_PRINTED: Option = ['', 'As the bill says'];

const CHOICES: [keyof Changes, string, Option[]][] = [
  [
    'kind',
    'Document',
    [
      ['invoice', 'Invoice'],
      ['credit', 'Credit note'],
    ],
  ],
  [
    'holds',
    'It bills',
    [
      ['metered', 'Metered energy'],
      ['deliveries', 'Deliveries'],
      ['nothing', 'No consumption'],
    ],
  ],
  ['activity', 'Metered supply', [AS_PRINTED, ...SUPPLIES.filter(([activity]) => isMetered(activity))]],
  [
    'endDate',
    'The end date is',
    [
      ['covered', 'The last day covered'],
      ['next-reading', "The next bill's first day"],
    ],
  ],
  [
    'dateOrder',
    '03/04 means',
    [
      ['day-first', '3 April'],
      ['month-first', 'March 4'],
    ],
  ],
  [
    'decimalMark',
    'Numbers look like',
    [
      ['.', '1,234.5'],
      [',', '1.234,5'],
    ],
  ],
];

export const LayoutSettings = ({ template, onChange }: SettingsProps): ReactNode => (
  <details>
    <summary>Kind, dates and numbers</summary>
    <div className="fields">
      {CHOICES.map(([name, label, options]) => (
        <SelectField
          key={name}
          label={label}
          options={options}
          value={`${template[name] ?? ''}`}
          onChange={({ target }) => onChange({ [name]: target.value || undefined })}
        />
      ))}
    </div>
  </details>
);

export function PointedQuantities({ template: { quantities }, onChange }: SettingsProps): ReactNode {
  const set = (old: PointedQuantity, name: keyof PointedQuantity, value: string): void =>
    onChange({ quantities: quantities.map((each) => (each === old ? { ...each, [name]: value || undefined } : each)) });
  return [...quantities.entries()].map(([position, quantity]) => (
    <fieldset key={position} className="bill-pointed">
      <legend>
        The quantity {quantity.side} “{quantity.label}”
      </legend>
      <SelectField
        label="Supply"
        options={[AS_PRINTED, ...SUPPLIES]}
        value={quantity.activity ?? ''}
        onChange={({ target }) => set(quantity, 'activity', target.value)}
      />
      <SelectField
        label="Unit"
        options={[AS_PRINTED, ...UNITS]}
        value={quantity.unit ?? ''}
        onChange={({ target }) => set(quantity, 'unit', target.value)}
      />
      <SelectField
        label="Direction"
        options={[AS_PRINTED, ...DIRECTIONS]}
        value={quantity.direction ?? ''}
        onChange={({ target }) => set(quantity, 'direction', target.value)}
      />
      <Button
        small
        variant="quiet"
        onClick={() => onChange({ quantities: quantities.filter((each) => each !== quantity) })}
      >
        Remove
      </Button>
    </fieldset>
  ));
}

const NO_FUEL = 'none';

export function Products({
  template: { products },
  unknown,
  onChange,
}: SettingsProps & { unknown: string[] }): ReactNode {
  const name = (words: string, value: string): void =>
    onChange({
      products: [
        ...products.filter((each) => each.words !== words),
        ...(value ? [{ words, activity: value === NO_FUEL ? null : value }] : []),
      ],
    });
  return [...new Set([...products.map(({ words }) => words), ...unknown])].sort().map((words) => {
    const known = products.find((each) => each.words === words);
    return (
      <SelectField
        key={words}
        label={`What is “${words}”?`}
        options={[
          ['', 'Not known'],
          [NO_FUEL, 'No fuel or gas that is reported'],
          ...SUPPLIES.filter(([activity]) => !isMetered(activity)),
        ]}
        value={known ? (known.activity ?? NO_FUEL) : ''}
        onChange={({ target }) => name(words, target.value)}
      />
    );
  });
}
