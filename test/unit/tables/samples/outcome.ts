import { sum } from '../../../../domain/shared/decimal.ts';
import { corrected } from '../../../../readers/tables/contracts/correction.ts';
import { yamlOf } from '../../../../readers/tables/contracts/yaml.ts';
import { asked, read, readUnder, said } from '../read.ts';

export function totalsOf(records) {
  const total = (label, counts) =>
    records.some(counts) ? `${sum(records.filter(counts).map(({ quantity }) => quantity ?? '0'))} ${label}` : [];
  const consumed = ({ direction }) => direction === 'consumed';
  return [
    ...['kWh', 'm3', 'L', 'kg', null].map((unit) =>
      total(unit ?? 'unclear', (each) => consumed(each) && each.unit === unit),
    ),
    ...['fed-in', 'generated'].map((flow) => total(`kWh ${flow}`, ({ direction }) => direction === flow)),
    total('estimated', (each) => consumed(each) && each.quality === 'estimated'),
  ].flat();
}

/** What a reviewer gets by answering the questions and confirming the proposal as it stands. */
export async function confirmed(file, answers = {}) {
  const proposal = await read(file);
  if (!proposal.toConfirm) return { outcome: proposal.outcome, said: said(proposal) };
  const questions = asked(proposal);
  const given = Object.fromEntries(Object.entries(answers).filter(([id]) => questions.includes(id)));
  const yaml = yamlOf(corrected(proposal.toConfirm.draft, { answers: given }).contract);
  const reading = await readUnder(yaml, file);
  const days = reading.records.flatMap(({ start, end }) => [start, end]).sort();
  return {
    outcome: reading.outcome,
    totals: totalsOf(reading.records).join(', '),
    days: `${days[0]}..${days.at(-1)}`,
    questions,
    said: `${said(reading)}\n${yaml}`,
  };
}
