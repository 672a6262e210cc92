// What a file's run under a contract means for the document: it counts, or it is held and says why.
import { type Contract, type ContractVersion, readerOf } from '../../../domain/contracts/contract.ts';
import type { ContractDraft } from '../../../domain/contracts/export-file.ts';
import type { Doubt, Reading } from '../../../domain/records/reading.ts';
import { hashOf, sha256 } from '../../../domain/shared/hash.ts';
import type { ReadContext } from '../../reader.ts';
import { type Applied, applyContract, type Opened } from './apply.ts';
import { missingSentence } from './drift.ts';
import type { Layout } from './layout.ts';

const problemsOf = (messages: readonly string[]): Reading['problems'] => messages.map((message) => ({ message }));

function doubtsOf({ verdicts: { obstacles, drift, findings, questions } }: Applied): Doubt[] {
  return [
    ...[...obstacles, ...drift, ...findings].map((message) => ({ about: 'rows', message })),
    ...questions.map(({ about = 'rows', text }) => ({ about, message: text })),
  ];
}

/** The days that a held file is a gap in, unless an answer or a mended contract could move it to others. */
function concernsOf({ dated, tally, verdicts }: Applied): Reading['concerns'] {
  const moves = verdicts.questions.some(
    ({ id, about, path }) =>
      /(date-order|year-starts)$/.test(id) ||
      (path.includes('doubts') && (about === 'dates' || /(sheets|side-table|sections)$/.test(id))),
  );
  return dated && !moves && !verdicts.sheetsUnread && tally.concerns.length > 0 ? tally.concerns : undefined;
}

export function heldReading(applied: Applied, contract: Contract, basedOn: number | null, opening: string[]): Reading {
  const { facts, verdicts } = applied;
  const { drift, findings, obstacles, questions, warnings } = verdicts;
  const draft: ContractDraft = { contract, basedOn, questions, findings, obstacles };
  return {
    reader: basedOn === null ? 'proposal@3' : readerOf({ contract, version: basedOn }),
    outcome: 'needs-review',
    kind: 'export',
    records: applied.opening ?? applied.records,
    doubts: doubtsOf(applied),
    concerns: concernsOf(applied),
    problems: problemsOf([
      ...opening,
      ...obstacles,
      ...drift,
      ...findings,
      ...questions.map(({ text }) => text),
      ...warnings,
    ]),
    toConfirm: { kind: 'contract', draft },
    exportFacts: { ...facts, version: basedOn },
  };
}

/** For a file that cannot be run at all. */
export function blockedReading(stored: ContractVersion, obstacle: string): Reading {
  const draft: ContractDraft = {
    contract: stored.contract,
    basedOn: stored.version,
    questions: [],
    findings: [],
    obstacles: [obstacle],
  };
  return {
    reader: readerOf(stored),
    outcome: 'needs-review',
    kind: 'export',
    records: [],
    problems: problemsOf([obstacle]),
    doubts: [{ about: 'rows', message: obstacle }],
    toConfirm: { kind: 'contract', draft },
  };
}

export async function readUnder(
  stored: ContractVersion,
  layout: Layout,
  opened: Opened,
  context: ReadContext,
): Promise<Reading> {
  const { contract, version } = stored;
  if (layout.missing.length > 0) return blockedReading(stored, missingSentence(contract, layout));
  const document = context.acceptances?.length ? sha256(opened.content.bytes) : undefined;
  const acceptances = context.acceptances?.filter((each) => each.document === document) ?? [];
  const applied = await applyContract(contract, layout, opened, context, {
    meter: acceptances.findLast(({ meter }) => meter)?.meter,
  });
  const { records, facts, verdicts, zones } = applied;
  const { drift, findings, obstacles, questions, warnings, amended } = verdicts;
  const open = findings.filter((finding) => !acceptances.some((each) => each.findings.includes(finding)));
  if (drift.length + open.length + obstacles.length + questions.length > 0) {
    const held = heldReading(applied, drift.length > 0 ? amended : contract, version, [
      `Held by the contract "${contract.title}".`,
    ]);
    // Files that have drifted in the same way, and have no other fault, share one question.
    const shared = open.length + obstacles.length === 0 && questions.every(({ path }) => path.length > 0);
    return shared
      ? { ...held, layout: hashOf([held.toConfirm, drift.length]).slice(0, 24), zones }
      : { ...held, zones };
  }
  return {
    reader: readerOf(stored),
    outcome: 'parsed',
    kind: 'export',
    records,
    problems: problemsOf([...findings.map((finding) => `Accepted by a reviewer: ${finding}`), ...warnings]),
    exportFacts: { ...facts, version },
    zones,
  };
}
