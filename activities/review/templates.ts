import type { Tx } from '../../db/database.ts';
import { type DocumentState, documentsReadBy, unreadDocuments } from '../../db/documents.ts';
import { addRetraction, addTemplate, addVerdict, currentTemplates, nextVersion } from '../../db/templates.ts';
import { queueRereading } from '../../db/work.ts';
import { confirmationOf, draftIn } from '../../domain/bills/confirmation.ts';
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

/** The documents that the template has read, and the held ones that have all the words it is recognised by. */
async function concernedBy(tx: Tx, { id, recognise }: Template): Promise<string[]> {
  const wanted = recognise.flatMap((phrase) => fold(phrase).split(' '));
  const waiting = (await unreadDocuments(tx)).filter(({ reading }) => {
    const words = new Set(draftIn(reading)?.words?.split(' '));
    return wanted.every((word) => words.has(word));
  });
  return unique([...(await readBy(tx, id)), ...waiting.map(({ sha256 }) => sha256)]);
}

const addTemplateVersion: Handler<'add-template'> = async (tx, { template }, { requestId }) => {
  const { id } = template;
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

export const layoutHandlers = { 'add-template': addTemplateVersion, 'overrule-skip': overruleSkip };

/** The reviewer names the document that they looked at, unless it was the first. */
function shownAmong(waiting: readonly DocumentState[], value: string | undefined): DocumentState {
  const shown = value ? waiting.find(({ sha256, name }) => sha256 === value || name === value) : waiting[0];
  if (!shown) throw new Refusal('not-found', `No document called "${value}" waits on this item.`);
  return shown;
}

export const templateLayouts: LayoutKind = {
  async confirm(tx, waiting, { value, correction }, { requestId }) {
    const { sha256: document, reading } = shownAmong(waiting, value);
    const draft = draftIn(reading);
    if (!draft) throw new Refusal('invalid', 'There is no proposal to confirm.');
    const { kind, supplier, account, invoice, proposal: records = [] } = reading;
    const { template, finding } = confirmationOf(
      { kind, supplier, account, invoice, records },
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
