// The approvers' own work, as a pack shows it. It is part of each version, so the seal covers it.
import { groupsOf } from '../../shared/collections.ts';
import { listed, periodName } from '../../shared/wording.ts';
import { type OwnWork, ownWorkLine, ownWorkSchema } from '../own-work.ts';
import { when } from '../wording.ts';
import type { Section } from './html.ts';
import { type Pack, subjectOf } from './pack.ts';
import { columns, type Sheet } from './sheets.ts';

const SHEET = 'Own work';
const ORDER = ownWorkSchema.shape.kind.options;

/** Each act once, with all that its author approved of what it bears on. */
function actsIn(pack: Pack): (OwnWork & { approved: string[] })[] {
  const stated = [
    ...(pack.year?.version.ownWork ?? []).map((act) => ({ act, name: subjectOf(pack) })),
    ...pack.months.flatMap(({ version }) =>
      (version.ownWork ?? []).map((act) => ({ act, name: periodName(version.period) })),
    ),
  ];
  return groupsOf(stated, ({ act }) => [act.by.id, act.at, act.what].join())
    .map((same) => ({ ...same[0].act, approved: same.map(({ name }) => name) }))
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
}

export function ownWorkSection(pack: Pack): Section {
  const acts = actsIn(pack);
  return {
    title: 'The approver’s own work',
    alert: acts.some(({ kind }) => kind === 'entry' || kind === 'decision'),
    text: acts.length > 0 ? ['Whoever approved these figures also did this to them.'] : [],
    headings: ['Who', 'What', 'When'],
    rows: acts.map((act) => [act.by.name, ownWorkLine(act), when(act.at)]),
    sheet: SHEET,
  };
}

export const ownWorkSheet = (pack: Pack): Sheet => ({
  name: SHEET,
  columns: columns('Who:24|When:21|Kind|What:80|Why:50|They approved:40'),
  rows: actsIn(pack).map(({ by, at, kind, what, reason, approved }) => [
    ...[by.name, when(at), kind, what, reason],
    listed(approved, 13),
  ]),
});
