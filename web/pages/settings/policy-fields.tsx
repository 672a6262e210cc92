// Each policy in words, and the control that sets it.

import type { ReactNode } from 'react';
import { USUAL_MATERIALITY } from '../../../domain/audit/known-since.ts';
import { CHECK_DEFAULTS, type PolicyName } from '../../../domain/shared/policy.ts';
import { ESTIMATE_NAMES, METHOD_NAMES } from '../../../domain/shared/terms.ts';
import { MONTH_NAMES } from '../../../domain/shared/wording.ts';
import { capitalised } from '../../format.ts';
import { SelectField, TextField } from '../../kit/index.ts';
import { TimeZoneField } from '../pickers.tsx';

export type Settable = Exclude<PolicyName, 'split'>;

interface Wording {
  label: string;
  hint: string;
  options?: Record<string, string>;
  /** What applies until something is agreed. */
  usual?: string;
}

const { 'typed-split': _, ...METHODS } = METHOD_NAMES;

export const POLICIES: Record<Settable, Wording> = {
  organisation: { label: 'Organisation', hint: 'Its name, on reports and audit packs.' },
  'time-zone': { label: 'Time zone', hint: 'For meters that have none of their own.', usual: 'UTC' },
  'year-start': {
    label: 'Financial year starts in',
    hint: 'A year is named after the year in which it ends.',
    options: Object.fromEntries(MONTH_NAMES.map((name, index) => [index + 1, name])),
    usual: '1',
  },
  'desnz-edition': {
    label: 'UK factors in a year that is not the calendar year',
    hint: 'DESNZ allows the edition that most of the year falls in, or both editions weighted by days.',
    options: { majority: 'the majority approach', blended: 'the blended approach' },
    usual: 'majority',
  },
  'oldest-vintage': {
    label: 'Oldest certificate vintage (years before the month)',
    hint: 'Outside Europe and the UK, whose windows are fixed. Unless agreed, 3 in Australia and 1 elsewhere.',
  },
  allocation: {
    label: 'Bills that span months',
    hint: 'They are held until a method is agreed. Most organisations split by days.',
    options: METHODS,
  },
  'estimate-gaps': {
    label: 'Estimate gaps',
    hint: 'How the scheduled run fills days that have no figure.',
    options: {
      never: 'never',
      'recent-average': `by ${ESTIMATE_NAMES['recent-average']}`,
      'last-year': `by ${ESTIMATE_NAMES['last-year']}`,
    },
    usual: 'never',
  },
  approach: {
    label: 'Consolidation approach',
    hint: 'For a group: how much of each entity the inventory counts.',
    options: {
      'operational-control': 'operational control',
      'financial-control': 'financial control',
      'equity-share': 'equity share',
    },
    usual: 'operational-control',
  },
  'base-year': { label: 'Base year', hint: 'The year that progress is measured from, such as FY2024.' },
  'base-year-threshold': {
    label: 'Recalculate the base year from (%)',
    hint: 'How far purchases, sales and corrections must move it, together.',
    usual: '5',
  },
  target: { label: 'Target', hint: 'A cut from the base year: "42% by FY2030", or "42% by FY2030 market-based".' },
  materiality: {
    label: 'Materiality (%)',
    hint: 'Of each scope. What becomes known after an approval is measured against it.',
    usual: USUAL_MATERIALITY,
  },
  'check-rise': { label: 'Flag a rise above (%)', hint: 'In daily use, against last year and recent months.' },
  'check-fall': { label: 'Flag a fall beyond (%)', hint: 'In daily use, against last year and recent months.' },
  'check-meter-data': { label: 'Flag a bill that differs by (%)', hint: 'From the meter data for the same days.' },
  'check-estimates': { label: 'Flag estimates after (months)', hint: 'Estimated months in a row.' },
  'check-quiet': {
    label: 'Stay quiet below',
    hint: "A difference below this, in the meter's unit and in kg CO₂e, is not flagged.",
  },
};

export const usualValue = (name: Settable): string | undefined =>
  POLICIES[name].usual ?? (CHECK_DEFAULTS as Record<string, string>)[name];

export function valueName(name: PolicyName, value: string): string {
  const option = name !== 'split' && POLICIES[name].options?.[value];
  return option ? capitalised(option) : value;
}

export function PolicyField({ name, value }: { name: Settable; value: string | undefined }): ReactNode {
  const { label, hint, options } = POLICIES[name];
  const field = { label, hint, name, required: true, defaultValue: value };
  if (name === 'time-zone') return <TimeZoneField {...field} />;
  if (!options) return <TextField {...field} />;
  const choices = Object.keys(options).map((each) => [each, valueName(name, each)] as const);
  return <SelectField {...field} options={value ? choices : [['', 'Choose…'], ...choices]} />;
}
