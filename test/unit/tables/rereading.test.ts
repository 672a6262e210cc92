import { expect, it } from 'vitest';
import { concernsOfProposal } from '../../../domain/records/reading.ts';
import { readRecord } from '../../../domain/records/record.ts';
import { keepingCorrected } from '../../../domain/records/rereading.ts';

/** "2:50" is 50 L in row 2. */
const recordsOf = (text) =>
  text.split(' ').map((each) => {
    const [row, quantity] = each.split(':');
    const days = { start: '2026-09-14', end: '2026-09-14' };
    return readRecord({ meter: 'TANK', ...days, original: { quantity, unit: 'L' }, place: { row: Number(row) } });
  });

it.each([
  ['only the others change', '1:10 2:20', 'amend', '1:11 2:22', '10 22'],
  ['records of one place come in another order', '1:10 1:20', 'amend', '1:20 1:11', '20 10'],
  ['a withdrawn row is no longer read', '1:10 2:20', 'set-aside', '2:22', '22'],
  ['a corrected row is no longer read', '1:10 2:20', 'amend', '2:22', undefined],
  ['the withdrawn one of two copies is the one that is left', '1:10 2:10', 'set-aside', '1:10', undefined],
  ['one record has become two', '1:10', 'amend', '1:4 1:6', undefined],
])('a decision on the first record, where %s', (_, before, by, now, expected) => {
  const stored = recordsOf(before);
  const kept = keepingCorrected(stored, recordsOf(now), [{ record: stored[0], by }]);
  expect(kept?.map(({ quantity }) => quantity).join(' ')).toBe(expected);
});

it.each([
  [[], '1:10', 1],
  [['meter'], '1:10', 1],
  [['dates'], '1:10', undefined],
  [[], '1:-10', undefined],
])('a held bill with doubts about %j and records %s has known days: %s', (about, records, known) => {
  const doubts = about.map((each) => ({ about: each }));
  const held = { outcome: 'needs-review', toConfirm: { kind: 'template' }, records: recordsOf(records), doubts };
  expect(concernsOfProposal(held)?.length).toBe(known);
});
