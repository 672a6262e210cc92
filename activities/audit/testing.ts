// The auditor's tests: samples of what is in the ledger, and payables for what is not.
import { addPayables } from '../../db/payables.ts';
import { addMark, addSample, getSample, samplesOfSeal } from '../../db/samples.ts';
import { taintOf } from '../../domain/audit/sampling/evaluation.ts';
import { hashOf } from '../../domain/shared/hash.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { subjectOf } from '../../queries/years.ts';
import type { Handler } from '../handler.ts';

export const keepSample: Handler<'draw-sample'> = async (tx, { draw, ...of }, { by, at }) => {
  const same = (await samplesOfSeal(tx, draw.seal)).find(({ plan }) => hashOf(plan) === hashOf(draw.plan));
  return { sample: same?.id ?? (await addSample(tx, { ...draw, ...of, by, at })) };
};

export const markSample: Handler<'mark-sample'> = async (tx, { sample, item, quantity, unit, note }, { by, at }) => {
  const sampled = (await getSample(tx, sample)).items.find((each) => each.item === item);
  if (!sampled) throw new Refusal('not-found', `Sample ${sample} has no item ${item}.`);
  if (unit && !quantity) throw new Refusal('invalid', 'Give the quantity with the unit.');
  const right = quantity ? { quantity, unit: unit ?? sampled.book.unit } : null;
  await addMark(tx, sample, { item, right: taintOf(sampled, right) === '0' ? null : right, note, by, at });
  return { sample, item };
};

export const importPayables: Handler<'import-payables'> = async (tx, input, { by, at }) => {
  await addPayables(tx, { ...input, subject: await subjectOf(tx, input.subject), by, at });
  return { rows: input.payables.length };
};
