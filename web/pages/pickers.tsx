// Fields that suggest names as a person types. The server searches, as there may be ten thousand.
import { type ComponentProps, type ReactNode, useEffect, useState } from 'react';
import { ACTIVITIES } from '../../domain/meters/activity.ts';
import type { Meters } from '../../queries/settings.ts';
import { activityLabel } from '../format.ts';
import { SelectField, TextField } from '../kit/index.ts';
import { useGet } from '../queries.ts';

const SUGGESTED = 20;

/** The value once it has stopped changing. */
export function useSettled<T>(value: T): T {
  const text = JSON.stringify([value]);
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(setSettled, 250, text);
    return () => clearTimeout(timer);
  }, [text]);
  return settled === text ? value : JSON.parse(settled)[0];
}

type PickerProps = Omit<ComponentProps<typeof TextField>, 'value' | 'onChange'> & {
  value: string;
  onChange(value: string): void;
};

export function MeterField({ activity, onChange, ...field }: PickerProps & { activity?: string }): ReactNode {
  const query = { search: useSettled(field.value), activity, limit: SUGGESTED };
  const suggestions = useGet('/meters', query, { keep: true }).data?.meters.map(({ meter }) => meter) ?? [];
  return <TextField {...field} suggestions={suggestions} onChange={({ target }) => onChange(target.value)} />;
}

export function SiteField({ onChange, ...field }: PickerProps): ReactNode {
  const query = { search: useSettled(field.value), limit: SUGGESTED };
  const suggestions = useGet('/sites', query, { keep: true }).data?.sites.map(({ site }) => site) ?? [];
  return <TextField {...field} suggestions={suggestions} onChange={({ target }) => onChange(target.value)} />;
}

/** The meters that a site already has. */
export function useMetersAt(site: string): Meters['meters'] {
  const settled = useSettled(site.trim());
  return useGet('/meters', { site: settled }, { enabled: settled !== '' }).data?.meters ?? [];
}

/** These are named further: a refrigerant by its gas, a blend by its share, and one's own by any name. */
const FAMILIES = [
  { prefix: 'refrigerant', name: 'Refrigerant', label: 'Gas', hint: 'Such as R410A.', joint: '-', drop: /[^a-z0-9]/g },
  {
    prefix: 'diesel-b',
    name: 'Diesel with biodiesel',
    label: 'Biodiesel, % by volume',
    hint: '20 for B20.',
    joint: '',
    drop: /\D/g,
  },
  {
    prefix: 'diesel-hvo',
    name: 'Diesel with HVO',
    label: 'HVO, % by volume',
    hint: 'From 1 to 99.',
    joint: '',
    drop: /\D/g,
  },
  {
    prefix: 'petrol-e',
    name: 'Petrol with ethanol',
    label: 'Ethanol, % by volume',
    hint: '85 for E85.',
    joint: '',
    drop: /\D/g,
  },
  {
    prefix: 'other',
    name: 'Something else',
    label: 'Name of the activity',
    hint: 'It counts in Scope 1, by a factor that you add.',
    joint: '-',
    drop: /[^a-z0-9-]/g,
  },
];

export function ActivityField({ value, onChange }: { value: string; onChange(value: string): void }): ReactNode {
  const family = FAMILIES.find(({ prefix }) => value.startsWith(prefix));
  const plain = ACTIVITIES.filter((each) => !FAMILIES.some(({ prefix }) => prefix === each));
  return (
    <>
      <SelectField
        label="Activity"
        required
        value={family?.prefix ?? value}
        options={[
          ['', 'Choose…'],
          ...plain.map((each) => [each, activityLabel(each)] as const),
          ...FAMILIES.map(({ prefix, name }) => [prefix, name] as const),
        ]}
        onChange={({ target }) => onChange(target.value)}
      />
      {family && (
        <TextField
          label={family.label}
          hint={family.hint}
          required={family.prefix !== 'refrigerant'}
          value={value.slice(family.prefix.length + family.joint.length).toUpperCase()}
          onChange={({ target }) => {
            const rest = target.value.toLowerCase().replaceAll(' ', '-').replace(family.drop, '');
            onChange([family.prefix, rest].filter(Boolean).join(family.joint));
          }}
        />
      )}
    </>
  );
}

export const TimeZoneField = (props: Partial<ComponentProps<typeof TextField>>): ReactNode => (
  <TextField label="Time zone" name="timeZone" suggestions={Intl.supportedValuesOf('timeZone')} {...props} />
);

/** For a form that reads the meter by name when it is sent. */
export function NamedMeterField(props: Omit<ComponentProps<typeof MeterField>, 'value' | 'onChange'>): ReactNode {
  const [value, setValue] = useState('');
  return <MeterField name="meter" required {...props} value={value} onChange={setValue} />;
}

/** Firefox and Safari have no picker for months, and show a text box. */
export const MonthField = (props: ComponentProps<typeof TextField>): ReactNode => (
  <TextField type="month" required pattern="\d{4}-\d{2}" placeholder="YYYY-MM" {...props} />
);
