import type { Tx } from '../../db/database.ts';
import { documentsReadBy, unreadDocuments } from '../../db/documents.ts';
import {
  addRetraction,
  addTemplate,
  addVerdict,
  currentTemplates,
  currentVerdicts,
  nextVersion,
} from '../../db/templates.ts';
import { queueRereading } from '../../db/work.ts';
import { confirmationOf, draftIn, requireCountedOnce, shownAmong } from '../../domain/bills/confirmation.ts';
import { correctionSchema, type Template } from '../../domain/bills/template.ts';
import { verdictId } from '../../domain/bills/verdict.ts';
import { unique } from '../../domain/shared/collections.ts';
import { hashOf } from '../../domain/shared/hash.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { validated } from '../../domain/shared/validation.ts';
import { requireDocument } from '../../queries/documents.ts';
import { billReader } from '../../readers/bills/pdf/reader.ts';
import { fold } from '../../readers/vocabulary/terms.ts';
import type { Handler, LayoutKind } from '../handler.ts';

const readBy = (tx: Tx, id: string): Promise<string[]> => documentsReadBy(tx, `template:${id}@`);

/**
 * The documents that the template has read, the held ones that have all the words it is recognised by, and those of its
 * supplier that were confirmed as proposed or that a template found nothing in. So the order of teaching does not matter.
 */
async function concernedBy(tx: Tx, { id, supplier, recognise }: Template): Promise<string[]> {
  const wanted = recognise.flatMap((phrase) => fold(phrase).split(' '));
  const waiting = (await unreadDocuments(tx)).filter(({ reading }) => {
    const words = new Set(draftIn(reading)?.words?.split(' '));
    return wanted.every((word) => words.has(word));
  });
  const isSame = (name = ''): boolean => fold(name) === fold(supplier);
  const found = [waiting.map(({ sha256 }) => sha256)];
  for (const other of await currentTemplates(tx))
    if (other.id === id || (other.holds === 'nothing' && isSame(other.supplier)))
      found.push(await readBy(tx, other.id));
  for (const each of await currentVerdicts(tx))
    if (each.verdict === 'as-proposed' && isSame(each.confirmed.supplier)) found.push([each.document]);
  return unique(found.flat());
}

const addTemplateVersion: Handler<'add-template'> = async (tx, { template }, { requestId }) => {
  const { id } = template;
  requireCountedOnce(template);
  const last = (await currentTemplates(tx)).find((each) => each.id === id);
  if (last && hashOf(last) === hashOf({ ...template, version: last.version }))
    return { id, version: last.version, reread: 0 };

  const version = await nextVersion(tx, id);
  await addTemplate(tx, requestId, { ...template, version });
  const concerned = await concernedBy(tx, template);
  await queueRereading(tx, requestId, concerned);
  return { id, version, reread: concerned.length };
};

const overruleSkip: Handler<'overrule-skip'> = async (tx, { document }, { requestId, user }) => {
  const { name, outcome, setAsideBy, reading } = await requireDocument(tx, document, user);
  if (setAsideBy !== null)
    throw new Refusal('already-decided', `A person set ${name} aside. Undo that decision instead.`);
  if (outcome !== 'skipped' && outcome !== 'failed')
    throw new Refusal('wrong-status', `${name} was not skipped: it is ${outcome}.`);
  if (reading.reader !== billReader.id)
    throw new Refusal('invalid', `${name} is not a PDF, a picture or an e-invoice, so it cannot be read as a bill.`);
  const id = verdictId(document);
  await addVerdict(tx, requestId, { id, version: await nextVersion(tx, id), document, verdict: 'review' });
  await queueRereading(tx, requestId, [document]);
  return { document };
};

export const billHandlers = { 'add-template': addTemplateVersion, 'overrule-skip': overruleSkip };

export const billLayouts: LayoutKind = {
  async confirm(tx, waiting, { value, correction }, { requestId }) {
    const { sha256: document, reading } = shownAmong(waiting, value);
    const draft = draftIn(reading);
    if (!draft) throw new Refusal('invalid', 'There is no proposal to confirm.');
    const { kind, supplier, account, invoice, cost, currency, proposal: records = [] } = reading;
    const { template, finding } = confirmationOf(
      { kind, supplier, account, invoice, cost, currency, records },
      draft,
      validated(correctionSchema, correction ?? {}),
    );
    const id = template?.id ?? verdictId(document);
    const version = await nextVersion(tx, id);
    if (template) await addTemplate(tx, requestId, { ...template, version });
    await addVerdict(tx, requestId, { id, version, document, ...finding });
    return { id, version, reread: template ? await concernedBy(tx, template) : [] };
  },
  async retract(tx, { id, version }, { requestId }) {
    await addRetraction(tx, requestId, { id, version });
    return readBy(tx, id);
  },
};
