// How the command line shows a file's run under its contract.

import { categorySentence } from '../../domain/contracts/categories.ts';
import type { ControlCheck } from '../../domain/contracts/control.ts';
import type { ExportSummary } from '../../domain/contracts/export-file.ts';
import type { Question } from '../../domain/contracts/questions.ts';
import { amount } from '../../domain/shared/wording.ts';
import type { ExportReport } from '../../queries/export-files.ts';
import type { Lines } from '../define.ts';
import { readLocal } from '../files.ts';
import { table, UNKNOWN } from '../output.ts';

export const readText = (path: string): string => new TextDecoder().decode(readLocal(path));

export const showSteps = ({ steps, rows, fates, setAside }: ExportSummary): Lines => [
  table(
    ['Layer', 'Step', 'Rows>', 'Keys>'],
    steps.map((step) => [step.layer, step.name, String(step.rows), String(step.keys ?? UNKNOWN)]),
  ),
  `Of ${rows} rows: ${Object.entries(fates)
    .map(([fate, count]) => `${count} ${fate}`)
    .join(', ')}.`,
  setAside.map(
    ({ fate, why, count, rows: places }) =>
      `  ${count} ${fate}: ${why} (rows ${places.length > 80 ? `${places.slice(0, 80)}…` : places})`,
  ),
];

export const totalsOf = ({ totals }: ExportSummary): string =>
  totals
    .map(({ activity, quantity, unit }) => [amount(quantity, unit), activity].filter(Boolean).join(' '))
    .join(', ') || UNKNOWN;

export const showQuestions = (questions: readonly Question[]): Lines =>
  questions.map(
    ({ id, text, options }) =>
      `${text}\n  --answer ${id}=${options.map(({ value }) => (/^[\w-]+$/.test(value) ? value : `"${value}"`)).join('|') || 'TEXT'}`,
  );

export const showControls = (controls: readonly ControlCheck[]): Lines =>
  table(
    ['Period', 'Control total', 'Given>', 'Files>', 'Source'],
    controls.map(({ period, status, given, found }) => [
      period,
      status.replace('-', ' '),
      given?.total ? amount(given.total, given.unit ?? '') : UNKNOWN,
      found ? amount(found, given?.unit ?? '') : UNKNOWN,
      given?.source ?? '',
    ]),
  );

export function showChecks(report: ExportReport): Lines {
  const { name, outcome, checks, previous, controls, categories } = report;
  const row = (label: string, valueIn: (each: ExportSummary) => string | number | null): string[] => [
    label,
    ...[checks, previous?.checks].map((each) => String((each && valueIn(each)) ?? UNKNOWN)),
  ];
  return [
    `${name}: ${outcome}${checks ? `, under ${checks.contract}` : ''}`,
    table(
      ['Check', 'This file', previous?.name ?? 'File before'],
      [
        row('Rows', ({ rows }) => rows),
        row('First day', ({ firstDay }) => firstDay),
        row('Last day', ({ lastDay }) => lastDay),
        row('Days present', ({ daysPresent }) => daysPresent),
        row('Total', totalsOf),
      ],
    ),
    categories.map(categorySentence),
    previous && categories.length === 0 && 'No category is new or has vanished.',
    controls.length > 0 && ['', showControls(controls)],
    checks && ['', showSteps(checks)],
  ];
}
