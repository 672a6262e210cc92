// The auditor's own work, as a pack shows and checks it: samples, queries and the test of completeness.

import { abs, compare, minus } from '../../shared/decimal.ts';
import { hashOf } from '../../shared/hash.ts';
import { amount, spanName } from '../../shared/wording.ts';
import { type Completeness, completenessSentence, PAYABLE_STATES } from '../payables.ts';
import { type AuditQuery, STATUS_NAMES } from '../query.ts';
import { drawSample } from '../sampling/draw.ts';
import { conclusionOf, evaluate } from '../sampling/evaluation.ts';
import { type Draw, type Evaluation, marksByItem, type Sample } from '../sampling/sample.ts';
import { fault } from '../version-faults.ts';
import { signed, signedTonnes } from '../wording.ts';
import type { Enclosure } from './enclosures.ts';
import { originalsOf, type Pack, versionOf } from './pack.ts';
import { columns, numeric } from './sheets.ts';

const essenceOf = ({ seal, bookKgCo2e, interval, items }: Draw): string =>
  hashOf([
    seal,
    bookKgCo2e,
    interval,
    items.map(({ item, record, quantity, kgCo2e, certain }) => [item, record, quantity, kgCo2e, certain]),
  ]);

/** The limits rest on floating point, whose last digit may differ between machines. */
const isSame = (a: Evaluation | null, b: Evaluation | null): boolean =>
  a && b
    ? a.accepted === b.accepted &&
      a.errors === b.errors &&
      (['foundKgCo2e', 'projectedKgCo2e', 'upperKgCo2e', 'upperUnderKgCo2e', 'tolerableKgCo2e'] as const).every(
        (key) => compare(abs(minus(a[key], b[key])), '1') <= 0,
      )
    : a === b;

const holds = (sample: Sample, pack: Pack): boolean =>
  essenceOf(drawSample(pack.months, versionOf(pack).seal, sample.plan)) === essenceOf(sample) &&
  isSame(evaluate(sample, sample.marks), sample.evaluation);

export const samplesEnclosure: Enclosure<Sample[]> = {
  faultsOf: (samples, pack) =>
    samples
      .filter((sample) => !holds(sample, pack))
      .map(({ id }) =>
        fault('enclosure', `Sample ${id} is not what its number draws, or its result is not that of its marks.`),
      ),
  sections: (samples) => [
    {
      title: 'Samples',
      alert: samples.some(({ evaluation }) => evaluation?.accepted === false),
      text: samples.map((sample) => [
        `Sample ${sample.id}`,
        `Drawn with the number ${sample.plan.number} and a size of ${sample.plan.size} by ${signed(sample)}. ${conclusionOf(sample)}`,
      ]),
    },
  ],
  sheets(samples, pack) {
    const files = originalsOf(pack);
    const rows = samples.flatMap(({ id, items, marks }) => {
      const last = marksByItem(marks);
      return items.map((each) => {
        const [mark, file] = [last.get(each.item), files.get(each.document)];
        return [
          ...[id, each.item, each.site, each.meter, each.name, spanName(each)],
          file ? { text: file.name, hyperlink: file.path } : null,
          ...[numeric(each.book.quantity), each.book.unit, numeric(each.kgCo2e)],
          mark ? (mark.right ? amount(mark.right.quantity, mark.right.unit) : 'agreed') : 'not marked',
          ...(mark ? [signed(mark), mark.note ?? null] : []),
        ];
      });
    });
    const headings =
      'Sample:9|Item:8|Site:22|Meter:22|Record:26|Days:28|File:30|Quantity:14~|Unit:8|kg CO2e:16#|Right value:18|Marked:36|Note:50';
    return [{ name: 'Samples', columns: columns(headings), rows }];
  },
};

export const queriesEnclosure: Enclosure<AuditQuery[]> = {
  sections: (queries) => [
    {
      title: 'Queries and findings',
      alert: queries.some(({ status }) => status === 'finding'),
      headings: ['Query', 'About', 'Last word', 't CO2e>'],
      rows: queries
        .toSorted((a, b) => Number(a.status === 'resolved') - Number(b.status === 'resolved'))
        .map(({ id, about, text, status, steps }) => {
          const last = steps.at(-1);
          return [
            `${id}. ${STATUS_NAMES[status]}`,
            about,
            last?.text ?? text,
            last?.kgCo2e ? signedTonnes(last.kgCo2e) : '',
          ];
        }),
      sheet: 'Queries',
    },
  ],
  sheets: (queries) => [
    {
      name: 'Queries',
      columns: columns('Query:8|Status:20|About:50|Step|By:36|Text:70|kg CO2e:16#'),
      rows: queries.flatMap((query) =>
        [{ ...query, type: 'question', kgCo2e: undefined }, ...query.steps].map((step) => [
          ...[query.id, STATUS_NAMES[query.status], query.about],
          ...[step.type, signed(step), step.text, numeric(step.kgCo2e)],
        ]),
      ),
    },
  ],
};

export const payablesEnclosure: Enclosure<Completeness> = {
  sections: (list) => [
    {
      title: 'Completeness against payables',
      alert: list.invoices.some(({ state }) => state !== 'arrived'),
      text: [`${completenessSentence(list)} The list was brought in by ${signed(list)}.`],
      headings: ['Supplier', 'Invoice', 'Finding', 'Amount>'],
      rows: list.invoices
        .filter(({ state }) => state !== 'arrived')
        .map((each) => [
          each.supplier,
          each.invoice ?? '',
          PAYABLE_STATES[each.state],
          each.amount ? amount(each.amount, each.currency ?? '') : '',
        ]),
      sheet: 'Payables',
    },
  ],
  sheets: ({ invoices }) => [
    {
      name: 'Payables',
      columns: columns('Row:8|Supplier:30|Invoice:20|Date|Amount:14~|Currency|Finding:50'),
      rows: invoices.map(({ row, supplier, invoice = null, date = null, amount, currency = null, state }) => [
        ...[row, supplier, invoice, date],
        ...[numeric(amount), currency, PAYABLE_STATES[state]],
      ]),
    },
  ],
};
