import { evaluate } from '../domain/audit/sampling/evaluation.ts';
import type { Mark, Sample } from '../domain/audit/sampling/sample.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import type { Tx } from './database.ts';
import { bodiesOf, insertOne } from './sql.ts';

type Drawn = Omit<Sample, 'id' | 'marks' | 'evaluation'>;

export const addSample = (tx: Tx, drawn: Drawn): Promise<number> =>
  insertOne(tx, 'samples', { seal: drawn.seal, body: JSON.stringify(drawn) });

export const addMark = (tx: Tx, sample: number, mark: Mark): Promise<number> =>
  insertOne(tx, 'sample_marks', { sample_id: sample, body: JSON.stringify(mark) });

export async function getSample(tx: Tx, id: number): Promise<Sample> {
  const row = await tx('samples').where({ id }).first('body');
  if (!row) throw new Refusal('not-found', `There is no sample ${id}.`);
  const drawn: Drawn = JSON.parse(row.body);
  const marks = bodiesOf<Mark>(await tx('sample_marks').where({ sample_id: id }).orderBy('id').select('body'));
  return { id, ...drawn, marks, evaluation: evaluate(drawn, marks) };
}

export async function samplesOfSeal(tx: Tx, seal: string): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const id of await tx('samples').where({ seal }).orderBy('id').pluck('id')) samples.push(await getSample(tx, id));
  return samples;
}
