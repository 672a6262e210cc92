// What a choice needs besides its name.
import type { ReactNode } from 'react';
import { activityName } from '../../../domain/meters/activity.ts';
import type { Choice } from '../../../domain/review/item.ts';
import type { Candidate } from '../../../queries/item-detail.ts';
import { listed, unitName } from '../../format.ts';
import { Checkbox, Notice, SelectField, TextField } from '../../kit/index.ts';
import { ActivityField, MeterField, SiteField, useMetersAt } from '../pickers.tsx';
import { RegionField } from '../region-field.tsx';

export interface Given {
  value?: string;
  name?: string;
  region?: string;
  activity?: string;
  another?: boolean;
}

const NEEDS: Partial<Record<Choice, (keyof Given)[]>> = {
  'set-unit': ['value'],
  'map-to': ['value'],
  'add-meter': ['value', 'name', 'region', 'activity'],
};

export const isComplete = (choice: string, given: Given): boolean =>
  (NEEDS[choice as Choice] ?? []).every((name) => given[name]);

/** What the records already say. A unit or a meter is never filled in, since that is the question. */
export const knownOf = (choice: string, record: Candidate | undefined): Given =>
  choice === 'add-meter' ? { name: record?.meter ?? record?.account, activity: record?.activity } : {};

interface FieldsProps {
  choice: string;
  /** Values that fit every item being decided. */
  suggestions: string[];
  record: Candidate | undefined;
  given: Given;
  onChange(change: Given): void;
}

function NewMeter({ given, onChange }: FieldsProps): ReactNode {
  const { value: site = '', name = '', region = '', activity = '', another = false } = given;
  const neighbours = useMetersAt(site);
  const siblings = neighbours.filter((meter) => meter.activity === activity).map(({ meter }) => meter);
  return (
    <>
      <div className="fields">
        <SiteField label="Site" required value={site} onChange={(value) => onChange({ value, another: false })} />
        <TextField
          label="Meter name"
          required
          value={name}
          onChange={({ target }) => onChange({ name: target.value })}
        />
        <ActivityField value={activity} onChange={(value) => onChange({ activity: value, another: false })} />
        <RegionField
          activity={activity}
          value={region}
          usual={neighbours[0]?.region}
          onChange={(value) => onChange({ region: value })}
        />
      </div>
      {siblings.length > 0 && (
        <Notice tone="warning" title={`${site} already has ${listed(siblings)} for ${activityName(activity)}`}>
          <p>If this is the same supply under another name, a second meter would count it twice.</p>
          <Checkbox
            label="It is another supply"
            required
            checked={another}
            onChange={({ target }) => onChange({ another: target.checked })}
          />
        </Notice>
      )}
    </>
  );
}

export function AnswerFields(props: FieldsProps): ReactNode {
  const { choice, suggestions, record, given, onChange } = props;
  if (choice === 'add-meter') return <NewMeter {...props} />;
  if (choice === 'map-to') {
    return (
      <MeterField
        label="Meter"
        required
        hint={suggestions.length > 0 && `Perhaps ${listed(suggestions)}.`}
        activity={record?.activity}
        value={given.value ?? ''}
        onChange={(value) => onChange({ value })}
      />
    );
  }
  return (
    choice === 'set-unit' && (
      <SelectField
        label="Unit"
        required
        value={given.value ?? ''}
        options={[['', 'Choose…'], ...suggestions.map((unit) => [unit, unitName(unit)] as const)]}
        onChange={({ target }) => onChange({ value: target.value })}
      />
    )
  );
}
