import { availableParallelism } from 'node:os';
import type { Proposal } from '../../../domain/bills/proposal.ts';
import type { Correction } from '../../../domain/bills/template.ts';
import { sha256 } from '../../../domain/shared/hash.ts';
import { type Content, type ReadContext, type Reader, Unreadable } from '../../reader.ts';
import type { BillReading } from '../text/read.ts';
import { formatOf } from './formats.ts';
import { ReaderProcess, type Request } from './process.ts';

/** Each may use its whole limit of memory, so there are never many. */
const MOST_PROCESSES = 2;
const processes = Array.from({ length: Math.min(MOST_PROCESSES, availableParallelism()) }, () => new ReaderProcess());
/** The first where all are idle, so that a second process starts only for a folder of bills. */
const leastBusy = (): ReaderProcess => processes.reduce((best, each) => (each.waiting < best.waiting ? each : best));

function requestFor(content: Content, { templates, verdicts = [] }: ReadContext): Request {
  const format = formatOf(content);
  if (!format) throw new Unreadable('It is not a PDF, a picture or an e-invoice.');
  const hash = verdicts.length > 0 ? sha256(content.bytes) : undefined;
  return { format, bytes: content.bytes, templates, verdict: verdicts.find(({ document }) => document === hash) };
}

export const billReader: Reader = {
  id: 'bill@2',
  recognises: (content) => formatOf(content) !== undefined,
  read: (content, context) => leastBusy().run<BillReading>(requestFor(content, context)),
};

export const proposalFor = async (
  content: Content,
  context: ReadContext,
  changes?: Correction['template'],
): Promise<Proposal> => leastBusy().run<Proposal>({ ...requestFor(content, context), propose: { changes } });
