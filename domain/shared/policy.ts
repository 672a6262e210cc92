import { z } from 'zod';
import { isTimeZone, type Span } from './days.ts';
import { nameKey } from './names.ts';
import { Refusal } from './refusal.ts';

const oneOf = <const T extends readonly string[]>(...values: T) =>
  z.enum(values, `must be one of ${values.join(', ')}`);
const whole = (what: string) => z.string().regex(/^(0|[1-9]\d{0,8})$/, `must be ${what}`);
const percentage = z.string().regex(/^(0|[1-9]\d{0,3})(\.\d{1,2})?$/, 'must be a percentage such as 20, with no sign');

const POLICY_VALUES = {
  allocation: oneOf('days', 'interval-shape', 'end-month'),
  split: z.string(),
  organisation: z.string().trim().min(1).max(200),
  'time-zone': z.string().refine(isTimeZone, 'must be a time zone such as Australia/Adelaide'),
  'year-start': z.string().regex(/^([1-9]|1[0-2])$/, 'must be a month from 1 to 12'),
  approach: oneOf('operational-control', 'financial-control', 'equity-share'),
  'base-year': z.string().regex(/^(FY(19|20)\d\d|none)$/, 'must be a financial year such as FY2024, or none'),
  'base-year-threshold': percentage,
  target: z
    .string()
    .regex(
      /^((100|[1-9]?\d(\.\d\d?)?)% by FY20\d\d( market-based)?|none)$/,
      'must be like "42% by FY2030", with " market-based" after it if so, or none',
    ),
  'desnz-edition': oneOf('majority', 'blended'),
  'oldest-vintage': z.string().regex(/^[0-3]$/, 'must be a number of years from 0 to 3'),
  'estimate-gaps': oneOf('never', 'recent-average', 'last-year'),
  materiality: percentage,
  'check-rise': percentage,
  'check-fall': percentage,
  'check-meter-data': percentage,
  'check-estimates': z.string().regex(/^([2-9]|1[0-2])$/, 'must be a number of months from 2 to 12'),
  'check-quiet': whole('a whole number'),
};

export type PolicyName = keyof typeof POLICY_VALUES;
export const policyNameSchema = z.enum(Object.keys(POLICY_VALUES) as [PolicyName]);
type ValueOf<Name extends PolicyName> = z.infer<(typeof POLICY_VALUES)[Name]>;

/** What the organisation has agreed. Nothing is agreed by default. */
export type Policies = { [Name in PolicyName]?: ValueOf<Name> } & {
  [forMeter: `allocation|${string}`]: ValueOf<'allocation'>;
  [forDays: `split|${string}`]: string;
};

/** What applies to the warnings until the organisation says otherwise. */
export const CHECK_DEFAULTS = {
  'check-rise': '20',
  'check-fall': '50',
  'check-meter-data': '2',
  'check-estimates': '3',
  'check-quiet': '100',
} satisfies Policies;

/** Ends a meter's own method, or a typed split. */
export const NO_EXCEPTION = 'none';

export interface Agreement {
  name: PolicyName;
  value: string;
  /** Present where it is for one meter, or for one meter's records with these days. */
  meter?: string;
  days?: Span;
}

const policyKey = ({ name, meter, days }: Omit<Agreement, 'value'>): string =>
  [name, meter && nameKey(meter), days?.start, days?.end].filter(Boolean).join('|');

/** Of a history, oldest first, the last word on each subject. */
export const inForce = <T extends Agreement>(history: readonly T[]): T[] =>
  [...new Map(history.map((each) => [policyKey(each), each])).values()].filter(
    ({ meter, value }) => !(meter && value === NO_EXCEPTION),
  );

export const policiesOf = (history: readonly Agreement[]): Policies =>
  Object.fromEntries(inForce(history).map((each) => [policyKey(each), each.value])) as Policies;

/** The policies with each meter's key replaced. A meter's name may itself hold the separator. */
export const withMeterKeys = (policies: Policies, replace: (key: string) => string): Policies =>
  Object.fromEntries(
    Object.entries(policies).map(([key, value]) => [
      key.replace(/(?<=^allocation\|).+|(?<=^split\|).+(?=\|.{10}\|.{10}$)/, replace),
      value,
    ]),
  ) as Policies;

/** Whether a change to this policy can move a figure. */
export const movesFigures = (name: PolicyName): boolean =>
  ['allocation', 'split', 'year-start', 'desnz-edition', 'oldest-vintage'].includes(name);

export const timeZoneOf = (policies: Policies): string => policies['time-zone'] ?? 'UTC';
export const yearStartOf = (policies: Policies): number => Number(policies['year-start'] ?? 1);

export function policyValue(name: PolicyName, value: string, meter?: string): string {
  if (name === 'split') throw new Refusal('invalid', 'A split is typed for one record. See "closebook split --help".');
  if (meter && name !== 'allocation') throw new Refusal('invalid', `${name} is for the organisation, not for a meter.`);
  if (meter && value === NO_EXCEPTION) return value;
  const parsed = POLICY_VALUES[name].safeParse(value);
  if (parsed.success) return parsed.data;
  throw new Refusal('invalid', `"${value}" is no value for ${name}: ${parsed.error.issues[0]?.message}.`);
}
