import type { Proposal } from '../../../domain/bills/proposal.ts';
import type { Correction } from '../../../domain/bills/template.ts';
import { sha256 } from '../../../domain/shared/hash.ts';
import { type Content, type ReadContext, type Reader, Unreadable } from '../../reader.ts';
import type { BillReading } from '../text/read.ts';
import { formatOf } from './formats.ts';
import { ReaderProcess, type Request } from './process.ts';

const reader = new ReaderProcess();

function requestFor(content: Content, { templates, verdicts = [] }: ReadContext): Request {
  const format = formatOf(content);
  if (!format) throw new Unreadable('It is not a PDF, a picture or an e-invoice.');
  const hash = verdicts.length > 0 ? sha256(content.bytes) : undefined;
  return { format, bytes: content.bytes, templates, verdict: verdicts.find(({ document }) => document === hash) };
}

export const billReader: Reader = {
  id: 'bill@2',
  recognises: (content) => formatOf(content) !== undefined,
  read: (content, context) => reader.run<BillReading>(requestFor(content, context)),
};

export const proposalFor = async (
  content: Content,
  context: ReadContext,
  changes?: Correction['template'],
): Promise<Proposal> => reader.run<Proposal>({ ...requestFor(content, context), propose: { changes } });
