// A correction is tried on the bill before it is stored. That takes a reading, which no transaction may wait for.
import type { Tx } from '../db/database.ts';
import { findDocuments } from '../db/documents.ts';
import { loadLedger } from '../db/ledger.ts';
import { currentTemplates, currentVerdicts } from '../db/templates.ts';
import { shownAmong } from '../domain/bills/confirmation.ts';
import { requireSettled } from '../domain/bills/doubts.ts';
import type { Proposal } from '../domain/bills/proposal.ts';
import { type Changes, correctionSchema } from '../domain/bills/template.ts';
import type { CommandOf } from '../domain/commands.ts';
import type { User } from '../domain/shared/access.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { validated } from '../domain/shared/validation.ts';
import { requireDocument } from '../queries/documents.ts';
import { findItems } from '../queries/items.ts';
import { proposalFor } from '../readers/bills/pdf/reader.ts';
import { Content, Unreadable } from '../readers/reader.ts';
import type { Services } from './services.ts';

type Caller = Pick<Services, 'db' | 'originals'> & { user: User };

export async function proposalWith(
  { db, originals, user }: Caller,
  document: string,
  changes: Changes | undefined,
): Promise<Proposal> {
  const context = await db.read(async (tx) => {
    await requireDocument(tx, document, user);
    return { templates: await currentTemplates(tx), verdicts: await currentVerdicts(tx) };
  });
  return proposalFor(new Content(await originals.read(document)), context, changes).catch((error) => {
    throw error instanceof Unreadable ? new Refusal('invalid', error.message) : error;
  });
}

/** The bill that the reviewer looked at, if the decision is about bills. */
async function billShown(tx: Tx, { items: ids, value }: CommandOf<'decide'>): Promise<string | undefined> {
  const items = [...(await findItems(tx, ids, await loadLedger(tx))).values()];
  const documents = items.find(({ teaches }) => teaches === 'template')?.documents;
  if (!documents) return undefined;
  if (ids.length > 1) throw new Refusal('invalid', 'A correction is for one layout. Confirm each item by itself.');
  const states = await findDocuments(tx, documents);
  return shownAmong(
    documents.flatMap((sha256) => states.get(sha256) ?? []),
    value,
  ).sha256;
}

/** Refuses changes that the bill contradicts. Others gain the checks that hold on it, which later bills must pass. */
export async function withTriedCorrection(call: Caller, decision: CommandOf<'decide'>): Promise<CommandOf<'decide'>> {
  if (decision.choice !== 'confirm' || !decision.correction) return decision;
  const document = await call.db.read((tx) => billShown(tx, decision));
  if (!document) return decision;
  const correction = validated(correctionSchema, decision.correction);
  if (!correction.template || correction.lines) return decision;
  const { template, lacks, questions } = await proposalWith(call, document, correction.template);
  if (!template) return decision;
  requireSettled({ lacks, doubts: questions }, correction.accept ?? []);
  const { id: _, ...settings } = template;
  return { ...decision, value: document, correction: { ...correction, template: settings } };
}
