// All that has become known about approved months, gross and net, against a materiality threshold.
import { z } from 'zod';
import { EMISSIONS } from '../emissions/headline.ts';
import { causeSchema } from '../explanation/change.ts';
import { may, personSchema, type User } from '../shared/access.ts';
import { abs, compare, type Decimal, sum, times } from '../shared/decimal.ts';
import type { Policies } from '../shared/policy.ts';
import { percentOf } from '../shared/precision.ts';
import { signed } from './wording.ts';

export const USUAL_MATERIALITY = '5';

/** The strictest of these, so that raising the threshold after an approval excuses nothing. */
export const thresholdOf = (policies: readonly Policies[]): Decimal =>
  policies.map(({ materiality }) => materiality ?? USUAL_MATERIALITY).sort(compare)[0] ?? USUAL_MATERIALITY;

/** Beyond the threshold, one of these must agree to a keep. An admin may second it, but is not waited for. */
export const secondOwners = (keeper: User, users: readonly User[]): User[] =>
  users.filter((user) => user.id !== keeper.id && user.role === 'owner' && may(user, 'own') && user.sites === null);

const statementSchema = z.object({ by: personSchema, at: z.string(), reason: z.string() });
export type Statement = z.infer<typeof statementSchema>;

const emissionsSchema = z.object({
  scope1: z.string().nullable(),
  scope2Location: z.string().nullable(),
  scope2Market: z.string().nullable(),
});

const monthSchema = z.object({
  period: z.string(),
  version: z.number(),
  approved: emissionsSchema,
  standing: z.enum(['unmoved', 'undecided', 'proposed', 'kept', 'revising', 'revised']),
  kept: z.array(statementSchema).describe('Each time that an owner kept this version, or proposed to.'),
  changes: z.array(
    z.object({
      id: z.string(),
      cause: causeSchema,
      meter: z.string(),
      site: z.string(),
      scope: z.number(),
      sentence: z.string(),
      kgCo2e: z.string().nullable().describe('Null where no factor applies.'),
      notes: z.array(statementSchema),
    }),
  ),
  market: z.array(z.string()).describe("Each meter's signed difference in market-based Scope 2."),
  open: z.array(z.string()).describe('Items and unread documents, whose effect is not known yet.'),
  decided: z
    .array(statementSchema.extend({ what: z.string() }))
    .describe('Decisions since approval. One that sets late data aside leaves no change to show.'),
});
export type KnownMonth = z.infer<typeof monthSchema>;

const figureSchema = z.object({
  name: z.string(),
  approved: z.string().nullable(),
  net: z.string(),
  gross: z.string().describe('Rises and falls added without their signs.'),
  percent: z.string().nullable().describe('Gross, of the approved figure.'),
  beyond: z.boolean(),
});
export type KnownFigure = z.infer<typeof figureSchema>;

export const knownSinceSchema = z.object({
  at: z.string(),
  threshold: z.string().describe('A percentage of each approved figure.'),
  beyond: z.boolean(),
  figures: z.array(figureSchema),
  months: z.array(monthSchema),
});
export type KnownSince = z.infer<typeof knownSinceSchema>;

export function knownSince(months: KnownMonth[], threshold: Decimal, at: string): KnownSince {
  const ofScope = (scope: number): Decimal[] =>
    months.flatMap(({ changes }) => changes.flatMap((change) => (change.scope === scope && change.kgCo2e) || []));
  const differences = {
    scope1: ofScope(1),
    scope2Location: ofScope(2),
    scope2Market: months.flatMap(({ market }) => market),
  };
  const figures = EMISSIONS.map(([key, name]): KnownFigure => {
    const known = months.flatMap(({ approved }) => approved[key] ?? []);
    const [approved, gross] = [known.length > 0 ? sum(known) : null, sum(differences[key].map(abs))];
    return {
      name,
      approved,
      net: sum(differences[key]),
      gross,
      percent: gross === '0' ? null : percentOf(gross, approved && abs(approved)),
      beyond: compare(times(gross, 100), times(abs(approved ?? '0'), threshold)) > 0,
    };
  });
  return { at, threshold, beyond: figures.some(({ beyond }) => beyond), figures, months };
}

export const hasNews = ({ standing, changes, open, kept, decided }: KnownMonth): boolean =>
  standing !== 'unmoved' || changes.length + open.length + kept.length + decided.length > 0;

export const decidedLine = (each: KnownMonth['decided'][number]): string =>
  `${each.what} Why: ${each.reason} (${signed(each)})`;

const STANDINGS: Record<KnownMonth['standing'], string> = {
  unmoved: 'Its figures have not moved.',
  undecided: 'It has moved, and has been neither revised nor kept.',
  proposed: 'One owner would keep it as approved. Beyond the threshold that takes a second, who has not agreed yet.',
  kept: 'It was kept as approved.',
  revising: 'It is being revised.',
  revised: 'It has a later version.',
};

export const standingSentence = ({ standing, kept }: KnownMonth): string =>
  [STANDINGS[standing], ...kept.map((each) => `For keeping it: “${each.reason}” (${signed(each)}).`)].join(' ');

export function materialitySentence({ figures, threshold, months }: KnownSince): string {
  if (!months.some(hasNews)) return 'Nothing has come in or changed since approval.';
  const beyond = figures
    .filter((figure) => figure.beyond)
    .map(({ name, percent }) => (percent ? `${name} (${percent}%)` : name));
  const unknown = months.some(({ open, changes }) => open.length > 0 || changes.some(({ kgCo2e }) => kgCo2e === null));
  return [
    beyond.length > 0
      ? `What is known since approval is beyond the materiality threshold of ${threshold}%: ${beyond.join('; ')}.`
      : `What has been measured since approval is within the materiality threshold of ${threshold}%.`,
    ...(unknown ? ['Some of what is known has no figure yet.'] : []),
    ...(months.some(({ decided }) => decided.length > 0)
      ? ['What was set aside or corrected since approval is listed, and is measured as it was decided.']
      : []),
  ].join(' ');
}
