// Reads one PDF, picture or e-invoice. It runs in the reader process, where it may be stopped at any moment.

import { draftIn } from '../../../domain/bills/confirmation.ts';
import type { Proposal } from '../../../domain/bills/proposal.ts';
import type { Correction, StoredTemplate } from '../../../domain/bills/template.ts';
import { type BillVerdict, isForOneDocument, readerOf } from '../../../domain/bills/verdict.ts';
import { sha256 } from '../../../domain/shared/hash.ts';
import { Content, Unreadable } from '../../reader.ts';
import { readInvoice } from '../e-invoices/read.ts';
import { type EInvoice, invoiceIn } from '../e-invoices/syntax.ts';
import { parseXml } from '../e-invoices/xml.ts';
import { applyTemplate } from '../text/apply.ts';
import { type Bill, billOf } from '../text/bill.ts';
import { titleOf } from '../text/classify.ts';
import { draftFor, withOwnChecks } from '../text/draft.ts';
import { proposalOf } from '../text/proposal.ts';
import { type Attempt, atFirstSight, type BillReading, byTemplates, readingOf, savesTemplate } from '../text/read.ts';
import type { PageWords } from '../text/sheet.ts';
import { type Format, isInvoiceXml } from './formats.ts';
import { photographedPage, scannedPages } from './ocr.ts';
import { withPdf } from './open.ts';
import { attachmentsOf, pagesOf, picturePages } from './pages.ts';

export interface Job {
  format: Format;
  bytes: Buffer;
  templates: readonly StoredTemplate[];
  verdict?: BillVerdict;
  /** Called before OCR starts, which earns more time. */
  onScan?(pages: number): void;
}

type Opened = { invoice: EInvoice } | ({ bill: Bill } & Attempt);

// A reviewer who corrects a scan asks for it again at every click.
let lastScan: { key: string; pages: PageWords[] } | undefined;

async function scan(
  { bytes, onScan }: Job,
  count: number,
  recognise: () => Promise<PageWords[]>,
): Promise<PageWords[]> {
  const key = sha256(bytes);
  if (lastScan?.key !== key) {
    onScan?.(count);
    lastScan = { key, pages: await recognise() };
  }
  return lastScan.pages;
}

const invoiceOf = (bytes: Buffer): EInvoice | undefined => invoiceIn(parseXml(new Content(bytes).text));

function openPdf(job: Job): Promise<Opened> {
  return withPdf(job.bytes, async (pdf) => {
    const pages = await pagesOf(pdf);
    // The smallest profiles of Factur-X carry no lines, which leaves the page as the only source.
    const invoice = (await attachmentsOf(pdf))
      .filter((bytes) => isInvoiceXml(new Content(bytes)))
      .map(invoiceOf)
      .find((each) => each?.lines.length);
    if (invoice) return { invoice };
    const text = billOf(pages);
    const attempt = byTemplates(text, job.templates);
    // Looking for pictures costs more than all the rest, and a text whose arithmetic holds has no need of it.
    if (attempt.proven && attempt.reading?.outcome === 'parsed' && pages.every(({ words }) => words.length > 0))
      return { bill: text, ...attempt };
    const numbers = await picturePages(pdf);
    if (numbers.length === 0) return { bill: text, ...attempt };
    const scanned = await scan(job, numbers.length, () =>
      withPdf(job.bytes, (drawn) => scannedPages(drawn, numbers), 'draws'),
    );
    const bill = billOf(pages.map((page) => scanned.find(({ number }) => number === page.number) ?? page));
    return { bill, ...byTemplates(bill, job.templates) };
  });
}

async function open(job: Job): Promise<Opened> {
  if (job.format === 'pdf') return openPdf(job);
  if (job.format === 'picture') {
    const bill = billOf(await scan(job, 1, () => photographedPage(job.bytes)));
    return { bill, ...byTemplates(bill, job.templates) };
  }
  const invoice = invoiceOf(job.bytes);
  if (!invoice) throw new Unreadable('The XML uses the names of an e-invoice, but holds no invoice or credit note.');
  return { invoice };
}

export async function readJob(job: Job): Promise<BillReading> {
  const { verdict } = job;
  const confirmed: BillReading | undefined =
    verdict && 'confirmed' in verdict
      ? { ...verdict.confirmed, reader: readerOf(verdict), outcome: 'parsed', problems: [] }
      : undefined;
  if (confirmed && verdict?.verdict === 'as-typed') return confirmed;
  const opened = await open(job);
  const insist = verdict !== undefined;
  if ('invoice' in opened) return confirmed ?? readInvoice(opened.invoice, { insist });

  const { bill, reading, changed } = opened;
  const isRead = reading?.outcome === 'parsed';
  // A correction of one bill stands. One that made a template gives way to that template's later versions.
  if (verdict?.verdict === 'as-pointed' && (!isRead || isForOneDocument(verdict))) {
    const applied = applyTemplate(bill, verdict.template);
    if (!applied.lacks && applied.misfits.length === 0) return { ...readingOf(applied), reader: readerOf(verdict) };
  }
  return isRead ? reading : (confirmed ?? reading ?? atFirstSight(bill, { changed, insist }));
}

/** How the document reads with these changes to its template or draft. */
export async function proposeJob(job: Job, changes: Correction['template']): Promise<Proposal> {
  const opened = await open(job);
  if ('invoice' in opened) {
    const { supplier, account, invoice, records, ...reading } = readInvoice(opened.invoice, { insist: true });
    const doubts = reading.problems.map(({ message }) => message);
    const { lacks, doubts: open = [] } = draftIn(reading) ?? {};
    return {
      isNew: false,
      pages: 0,
      scanned: false,
      supplier,
      account,
      invoice,
      records,
      doubts,
      questions: open.map((doubt) => ({ ...doubt, candidates: [] })),
      lacks,
      proofs: [],
      unknown: [],
      marks: [],
      values: [],
    };
  }
  const { bill, applied } = opened;
  const first = applied ?? draftFor(bill, titleOf(bill));
  const isNew = savesTemplate(applied);
  if (!changes) return proposalOf(bill, first, isNew);
  const template = { ...first.template, ...changes };
  const keepsChecks = !isNew || changes.checks || changes.totals;
  return proposalOf(bill, keepsChecks ? applyTemplate(bill, template) : withOwnChecks(bill, template), isNew);
}
