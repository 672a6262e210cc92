// A reviewer's reply to a held file: answers to its questions, a changed contract, or both.
import { z } from 'zod';
import type { Contract } from '../../../domain/contracts/contract.ts';
import type { ContractDraft } from '../../../domain/contracts/export-file.ts';
import { answered, answersSchema, openDoubts, type Question } from '../../../domain/contracts/questions.ts';
import { Refusal } from '../../../domain/shared/refusal.ts';
import { conversionOf } from '../../../domain/shared/units.ts';
import { energyUnitOf } from './intervals.ts';
import { contractFrom } from './yaml.ts';

export const correctionSchema = z.strictObject({
  answers: answersSchema.optional().describe('By the id of each question.'),
  contract: z.unknown().optional().describe('As YAML or as an object, in place of the proposed one.'),
  accept: z
    .array(z.string().max(5000))
    .max(50)
    .optional()
    .describe('The findings that a preview showed and that the reviewer accepts.'),
});
export type Correction = z.infer<typeof correctionSchema>;

export interface Corrected {
  contract: Contract;
  /** The meter given for this one file. */
  meter?: string;
  open: Question[];
}

export function corrected(draft: ContractDraft, { answers = {}, contract: given }: Correction): Corrected {
  const unit = draft.questions
    .flatMap(({ id, about }) => (id === 'unit' || about === 'unit' ? (answers[id] ?? []) : []))
    .find((each) => !conversionOf(each) && !energyUnitOf(each));
  if (unit)
    throw new Refusal(
      'invalid',
      `"${unit}" is not a unit that Closebook knows. Give one such as kWh, m3, therm, L or US gal.`,
    );
  const contract = answered(given === undefined ? draft.contract : contractFrom(given), draft.questions, answers);
  const ofFile = draft.questions.find(({ path }) => path.length === 0);
  // A changed contract may settle a question in its own way. If it does not, the file is held again.
  const open =
    given === undefined
      ? draft.questions.filter(({ id }) => !answers[id])
      : [contract, ...(contract.further ?? [])].flatMap(openDoubts);
  return { contract, meter: ofFile && answers[ofFile.id], open };
}
