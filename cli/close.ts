// How the steps and the history of a close are shown.
import type { MonthsTogether } from '../queries/months-together.ts';
import type { Timeline } from '../queries/periods.ts';
import type { Lines } from './define.ts';
import { table } from './output.ts';
import { tonnes } from './show.ts';

export const SEEN = ['--digest <digest>', 'refuse if the figures are no longer those with this digest'] as const;

export const isRange = (period: string): boolean => period.includes('..');

export const showCaution = (caution: string | null): Lines => [caution && `! ${caution}`];

export const showApproval = (
  name: string,
  {
    version,
    seal,
    selfApproved,
    caution,
  }: { version: number; seal: string; selfApproved: boolean; caution: string | null },
): Lines => [
  showCaution(caution),
  `${name} is ${selfApproved ? 'self-approved' : 'approved'} as version ${version}.`,
  `Seal ${seal}`,
];

export const showStep = (name: string, result: { status: string; awaitsSecondOwner?: boolean }): Lines => [
  result.awaitsSecondOwner
    ? `${name} is not kept yet. It has moved beyond the materiality threshold, so a second owner must keep it too.`
    : `${name} is ${result.status}.`,
];

export const showTimeline = ({ events }: Timeline): Lines =>
  table(
    ['When (UTC)', 'Who', 'What', 'Why'],
    events.map(({ at, by, text, reason }) => [at.slice(0, 16).replace('T', ' '), by?.name ?? '', text, reason ?? '']),
  );

export const showMonthsTogether = ({ name, digest, months }: MonthsTogether): Lines => [
  `${name}, latest available data`,
  '',
  table(
    ['Month', 'Status', 'Scope 1>', 'Scope 2, location-based>', 'Gaps>', 'Open items>', ''],
    months.map(({ period, status, emissions, gaps, openItems, submission }) => [
      period,
      status,
      tonnes(emissions.scope1),
      tonnes(emissions.scope2Location),
      String(gaps.meters.length + gaps.documents.length),
      String(openItems),
      submission?.overtaken ? 'changed since submission' : '',
    ]),
  ),
  '',
  `Digest ${digest}`,
];
