// Fields that suggest names as a person types. The server searches, as there may be ten thousand.
import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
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

/** `usual` is the region of the site's other meters, which fills the field when it becomes known. */
export function RegionField(props: { value: string; usual?: string; onChange(value: string): void }): ReactNode {
  const { value, usual, onChange } = props;
  const adopt = useEffectEvent((region: string) => value || onChange(region));
  useEffect(() => {
    if (usual) adopt(usual);
  }, [usual]);
  return (
    <TextField
      label="Region"
      required
      pattern="[A-Z]{2}(-[A-Z0-9]+)*"
      hint={
        usual && value && value !== usual
          ? `The site's other meters are in ${usual}.`
          : 'Such as AU-NSW, GB or US-CAMX.'
      }
      value={value}
      onChange={({ target }) => onChange(target.value.toUpperCase().trim())}
    />
  );
}

const REFRIGERANT = 'refrigerant';

/** A refrigerant is named with its gas, since each has a factor of its own. */
export function ActivityField({ value, onChange }: { value: string; onChange(value: string): void }): ReactNode {
  const isRefrigerant = value.startsWith(REFRIGERANT);
  return (
    <>
      <SelectField
        label="Activity"
        required
        value={isRefrigerant ? REFRIGERANT : value}
        options={[['', 'Choose…'], ...ACTIVITIES.map((each) => [each, activityLabel(each)] as const)]}
        onChange={({ target }) => onChange(target.value)}
      />
      {isRefrigerant && (
        <TextField
          label="Gas"
          hint="Such as R410A."
          value={value.slice(REFRIGERANT.length + 1).toUpperCase()}
          onChange={({ target }) =>
            onChange([REFRIGERANT, target.value.toLowerCase().replace(/[^a-z0-9]/g, '')].filter(Boolean).join('-'))
          }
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
