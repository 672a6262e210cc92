// The change log and the notes on changes, as a pack shows them.
import type { SignOff } from '../../close/snapshot.ts';
import { groupBy } from '../../shared/collections.ts';
import type { Period } from '../../shared/days.ts';
import { counted, figure, listed, periodName } from '../../shared/wording.ts';
import type { LogEntry } from '../change-log.ts';
import { signed, when } from '../wording.ts';
import type { Enclosure } from './enclosures.ts';
import type { Pack } from './pack.ts';
import { columns } from './sheets.ts';

/** Excel refuses a longer cell. The enclosure has the whole of it. */
const cell = (text: string | null): string | null =>
  text && text.length > 32_000 ? `${text.slice(0, 32_000)}…` : text;

export const changeLogEnclosure: Enclosure<LogEntry[]> = {
  required: true,
  sections(entries) {
    const areas = [...groupBy(entries, ({ area }) => area)].map(
      ([area, own]) => `${area} ${figure(String(own.length))}`,
    );
    const text = `The workbook's change log has ${counted(entries.length, 'line')}, each with who, when, before, after and any reason given: ${listed(areas, 30)}.`;
    return [{ title: 'Changes to settings', text: entries.length > 0 ? [text] : [] }];
  },
  sheets: (entries) => [
    {
      name: 'Change log',
      columns: columns('When:21|Who:24|Area:14|What:50|Action|Before:50|After:50|Why:50'),
      rows: entries.map(({ at, by, area, subject, action, before, after, reason }) =>
        [when(at), by?.name ?? 'The installation', area, subject, action, before, after, reason].map(cell),
      ),
    },
  ],
};

export type PackedNote = SignOff & { period: Period; change: string; text: string };

function noteRows(notes: readonly PackedNote[], { months, enclosures }: Pack): string[][] {
  const changes = [
    ...months.flatMap(({ basis }) => basis.annex?.changes ?? []),
    ...(enclosures?.['known-since']?.months ?? []).flatMap((month) => month.changes),
  ];
  const sentences = new Map(changes.map(({ id, sentence }) => [id, sentence]));
  return notes.map((note) => [
    periodName(note.period),
    sentences.get(note.change) ?? 'A change between other versions.',
    `${note.text} (${signed(note)})`,
  ]);
}

export const notesEnclosure: Enclosure<PackedNote[]> = {
  sections: (notes, pack) => [
    { title: 'Notes on changes', headings: ['Month', 'Change', 'Note'], rows: noteRows(notes, pack), sheet: 'Notes' },
  ],
  sheets: (notes, pack) => [
    { name: 'Notes', columns: columns('Month:18|Change:70|Note:70'), rows: noteRows(notes, pack) },
  ],
};
