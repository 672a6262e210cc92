// Any table goes one of three ways: it is one of the product's own, a contract fits it, or a contract is proposed.
import type { Reading } from '../../../domain/records/reading.ts';
import { type ReadContext, type Reader, Unreadable } from '../../reader.ts';
import type { Opened } from '../contracts/apply.ts';
import type { Match } from '../contracts/match.ts';
import { bearsOnRecords } from '../proposals/words.ts';
import { allGridsOf, dotIsDecimal, type Found, hiddenSheetNotes, isWorkbook, rowsOf, visible } from './book.ts';
import { missingColumns, nameOf, type Shape } from './columns.ts';
import { FACTORS } from './factors.ts';
import { headerOf, ownParts } from './own-tables.ts';
import { RECORDS, readRecords } from './records.ts';
import { SCOPE } from './scope.ts';
import type { Grid } from './table.ts';

type TableReading = Awaited<ReturnType<Reader['read']>>;

function isWhole(grids: readonly Grid[], shape: Shape<string>): boolean {
  const found = headerOf(grids, shape);
  return found !== undefined && missingColumns(shape, found.header.cells).length === 0;
}

/** Somebody's export can have the same four columns, and beside them one such as "Estimated" that changes what they mean. */
function ownHeaderOf(grids: readonly Grid[]): Found | undefined {
  const found = headerOf(grids, RECORDS);
  const foreign = found?.header.cells.filter((heading) => heading && !nameOf(RECORDS, heading)) ?? [];
  const whole = found && missingColumns(RECORDS, found.header.cells).length === 0;
  return (whole ? !foreign.some((heading) => bearsOnRecords(heading, true)) : foreign.length === 0) ? found : undefined;
}

async function readOwn(grids: readonly Grid[], found: Found, context: ReadContext): Promise<TableReading> {
  const header = found.header.cells;
  const rows = rowsOf(ownParts(grids, found, RECORDS), header);
  return {
    outcome: 'parsed',
    kind: 'records-table',
    ...(await readRecords({ header, dotIsDecimal: dotIsDecimal(found.grid) }, rows, context.spool)),
  };
}

async function readMatched([best, next]: [Match, ...Match[]], context: ReadContext): Promise<Reading> {
  const { blockedReading, readUnder } = await import('../contracts/reading.ts');
  if (next?.fit !== best.fit) return readUnder(best.stored, best.layout, best.opened, context);
  const ids = [best, next].map(({ stored }) => stored.contract.id).join(' and ');
  return blockedReading(
    best.stored,
    `The contracts ${ids} fit this file equally well. Retire one, or give one a column that tells them apart.`,
  );
}

async function readTable(file: Opened, context: ReadContext): Promise<TableReading> {
  const own = ownHeaderOf(file.grids);
  const settings = isWhole(file.grids, RECORDS)
    ? undefined
    : [SCOPE, FACTORS].find((shape) => isWhole(file.grids, shape));
  if (settings) {
    const message = `This is a ${settings.title} table, which holds no consumption. Load it with "${settings.title} import".`;
    return { outcome: 'skipped', kind: `${settings.title}-table`, records: [], problems: [{ message }] };
  }
  if (own && !context.contracts?.length) return readOwn(file.grids, own, context);

  const [{ matchesOf }, { withReadyMade }] = await Promise.all([
    import('../contracts/match.ts'),
    import('../contracts/ready-made.ts'),
  ]);
  // A ready-made contract is for all comers, so it leaves alone a file with a further column that may matter.
  const matches = (await matchesOf(withReadyMade(context.contracts), file)).filter(
    ({ stored, layout }) =>
      stored.version > 0 ||
      (layout.missing.length === 0 &&
        (stored.contract.id === 'portfolio-manager' || !layout.others.some((heading) => bearsOnRecords(heading)))),
  );
  const [best, ...rest] = matches.filter(({ layout }) => layout.missing.length === 0);
  // A contract takes one of the product's own tables only if it was written for all of its columns.
  if (best && (!own || best.fit >= own.header.cells.filter(Boolean).length))
    return readMatched([best, ...rest], context);
  if (own) return readOwn(file.grids, own, context);

  const { proposalFor } = await import('../proposals/proposal.ts');
  const proposal = await proposalFor(file, context, matches[0]);
  if (proposal) return proposal;
  if (matches[0]) return readMatched([matches[0]], context);
  const near = headerOf(file.grids, RECORDS);
  if (near) return readOwn(file.grids, near, context);
  throw new Unreadable(
    `No table of dates and quantities was found under a header. Closebook's own has the columns ${RECORDS.required.join(', ')}; docs/formats.md lists what else it reads.`,
  );
}

/** Any text is taken for a table, so that the message can say what a table needs. */
export const tableReader: Reader = {
  id: 'table@3',
  recognises: (content) => isWorkbook(content) || !content.opening.slice(0, 1000).includes('\0'),
  async read(content, context) {
    const grids = await allGridsOf(content);
    const notes = hiddenSheetNotes(grids);
    const reading = await readTable({ content, grids: visible(grids) }, context).catch((error) => {
      throw error instanceof Unreadable ? new Unreadable([...error.messages, ...notes], error.concerns) : error;
    });
    return { ...reading, problems: [...reading.problems, ...notes.map((message) => ({ message }))] };
  },
};
