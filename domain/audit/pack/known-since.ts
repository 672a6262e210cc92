// What is known since approval, as a pack shows and checks it.
import { EMISSIONS } from '../../emissions/headline.ts';
import { totalsOf } from '../../emissions/totals.ts';
import { abs, compare } from '../../shared/decimal.ts';
import { periodName } from '../../shared/wording.ts';
import {
  decidedLine,
  hasNews,
  type KnownSince,
  knownSince,
  materialitySentence,
  standingSentence,
  thresholdOf,
} from '../known-since.ts';
import { fault } from '../version-faults.ts';
import { signed, signedTonnes, tonnes, when } from '../wording.ts';
import type { Enclosure } from './enclosures.ts';
import { columns, numeric } from './sheets.ts';

const SHEET = 'Known since approval';

const sums = ({ beyond, figures }: KnownSince): string =>
  JSON.stringify([beyond, figures.map(({ approved, net, gross, beyond }) => [approved, net, gross, beyond])]);

export const knownSinceEnclosure: Enclosure<KnownSince> = {
  required: true,

  faultsOf(known, { months }) {
    const ofThese =
      known.months.length === months.length &&
      months.every(({ version, meters }, index) => {
        const [stated, { emissions }] = [known.months[index], totalsOf(meters)];
        const same = stated?.period === version.period && stated.version === version.version;
        return same && EMISSIONS.every(([key]) => stated.approved[key] === emissions[key]);
      });
    const holds =
      ofThese &&
      compare(known.threshold, thresholdOf(months.map(({ basis }) => basis.policies))) <= 0 &&
      sums(known) === sums(knownSince(known.months, known.threshold, known.at));
    return holds
      ? []
      : [fault('enclosure', 'What is known since approval does not follow from these months and its own lines.')];
  },

  sections(known) {
    const news = known.months.filter(hasNews);
    const lines = news
      .flatMap(({ period, changes }) => changes.map((change) => ({ period, ...change })))
      .sort((a, b) => compare(abs(b.kgCo2e ?? '0'), abs(a.kgCo2e ?? '0')));
    return [
      {
        title: 'Known since approval',
        alert: news.length > 0,
        text: [
          `As at ${when(known.at)}. ${materialitySentence(known)}${news.length > 0 ? ' None of it is in the approved figures.' : ''}`,
          ...news.map((month): [string, string] => [periodName(month.period), standingSentence(month)]),
        ],
        headings: ['t CO2e', 'Approved>', 'Net change>', 'Gross change>', 'Gross, of approved>'],
        rows: (news.length > 0 ? known.figures : []).map(({ name, approved, net, gross, percent }) => [
          name,
          approved === null ? '–' : tonnes(approved),
          signedTonnes(net),
          tonnes(gross),
          percent ? `${percent}%` : '',
        ]),
      },
      {
        title: 'Known since approval: the changes, largest first',
        alert: known.beyond,
        headings: ['Month', 'What is known', 't CO2e>'],
        rows: [
          ...lines.map(({ period, sentence, notes, kgCo2e }) => [
            periodName(period),
            [sentence, ...notes.map(({ by, reason }) => `${by.name}: “${reason}”`)].join(' '),
            kgCo2e === null ? 'not known' : signedTonnes(kgCo2e),
          ]),
          ...news.flatMap(({ period, open }) => open.map((text) => [periodName(period), text, 'not known'])),
        ],
        sheet: SHEET,
      },
      {
        title: 'Decided since approval',
        alert: true,
        headings: ['Month', 'Decision'],
        rows: news.flatMap(({ period, decided }) => decided.map((each) => [periodName(period), decidedLine(each)])),
        sheet: SHEET,
      },
    ];
  },

  sheets: ({ months }) => [
    {
      name: SHEET,
      columns: columns('Month|Site:22|Meter:22|Scope:8|Cause:18|What is known:70|kg CO2e:16#|Notes:50|The month:60'),
      rows: months.flatMap((month) => [
        ...month.changes.map(({ site, meter, scope, cause, sentence, kgCo2e, notes }) => [
          ...[month.period, site, meter, scope, cause, sentence, numeric(kgCo2e)],
          notes.map((note) => `${note.reason} (${signed(note)})`).join('\n'),
          standingSentence(month),
        ]),
        ...month.open.map((text) => [month.period, null, null, null, 'open', text]),
        ...month.decided.map((each) => [month.period, null, null, null, 'decided', decidedLine(each)]),
      ]),
    },
  ],
};
