// How suppliers and people report what was used. Each behaviour turns true bills or deliveries into files of rows.
// A row carries what someone who looked into it would `know`: which real things it is `about`, how far along it is
// (`age`, where the last word is highest), and the answer to any question that is about it alone.

const about = ({ invoice }) => `${invoice}/`;
const say = (fact, cells = {}, know = {}) => ({ ...fact, ...cells, know: { about: [about(fact)], age: 1, ...know } });
const outdated = (fact, cells, know) => say(fact, cells, { age: 0, ...know });
const part = (fact, name, cells, know) => say(fact, cells, { about: [about(fact) + name], ...know });

const third = ({ quantity }) => Math.round(quantity / 3);
/** Never right, and never far out. */
const misread = (world, { quantity }) => quantity + world.random.pick([-1, 1]) * world.between(11, 59);
const typed = { invoice: undefined, supplier: undefined, account: undefined };
const otherOf = (meters, fact) => meters.find(({ meter }) => meter !== fact.meter).meter;
const spanning = (first, last) => ({ start: first.start, end: last.end, quantity: first.quantity + last.quantity });

const channels = (bill, cells = {}) => [
  part(bill, 'peak', { channel: 'Peak', quantity: third(bill), ...cells }),
  part(bill, 'off', { channel: 'Off-peak', quantity: bill.quantity - third(bill), ...cells }),
];
const credit = (world, fact, quantity, cells) =>
  part(fact, 'credit', { invoice: world.number('CN'), corrects: fact.invoice, quantity: -quantity, ...cells });

const TIDY = {
  once: (_, fact) => [[say(fact)]],
  revised: (world, fact) => [
    [outdated(fact, { quantity: misread(world, fact), revision: 1 })],
    [say(fact, { revision: 2 })],
  ],
  'credited in part': (world, fact) => [[say(fact, { quantity: fact.quantity + 40 })], [credit(world, fact, 40)]],
  rebilled: (world, fact) => [
    [outdated(fact, { quantity: misread(world, fact) })],
    [say(fact, { invoice: world.number(), corrects: fact.invoice })],
  ],
  'reversed and billed anew': (world, fact) => {
    const quantity = misread(world, fact);
    return [[outdated(fact, { quantity })], [credit(world, fact, quantity)], [say(fact, { invoice: world.number() })]];
  },
  'reversed and reissued under its number': (world, fact) => {
    const quantity = misread(world, fact);
    return [[outdated(fact, { quantity, revision: 1 })], [credit(world, fact, quantity)], [say(fact, { revision: 2 })]];
  },
};

const UNTIDY = {
  'reissued with no revision': (world, fact) => [[outdated(fact, { quantity: misread(world, fact) })], [say(fact)]],
  'typed in as well': (_, fact) => [[say(fact)], [outdated(fact, typed)]],
  'typed in wrongly as well': (world, fact) => [
    [say(fact)],
    [outdated(fact, { ...typed, invoice: world.random.pick(['N/A', 'TBC', '-']), quantity: misread(world, fact) })],
  ],
  'passed on by a broker': (world, fact) => [
    [say(fact)],
    [outdated(fact, { supplier: 'Middle Brokers', account: 'BR-1', invoice: world.number('BR') })],
  ],
  'exported under the name of a parent company': (_, fact) => [
    [say(fact)],
    [outdated(fact, { supplier: 'Holdings International', account: undefined })],
  ],
  'exported without its prefix': (_, fact) => [
    [say(fact)],
    [outdated(fact, { invoice: fact.invoice.replace(/^\D+/, '') })],
  ],
  'credited twice, once with no number': (world, fact) => [
    [say(fact, { quantity: fact.quantity + 40 })],
    [credit(world, fact, 40)],
    [credit(world, fact, 40, { invoice: undefined })],
  ],
  'credited, then reissued net': (world, fact) => [
    [outdated(fact, { quantity: fact.quantity + 40, revision: 1 })],
    [credit(world, fact, 40)],
    [say(fact, { revision: 2 })],
  ],
  'rebilled, and the first never came': (world, fact) => [
    [say(fact, { invoice: world.number(), corrects: fact.invoice }, { 'unmatched-credit': 'apply' })],
  ],
  'rebilled twice': (world, fact) => {
    const second = world.number();
    return [
      [outdated(fact, { quantity: fact.quantity + 70 }, { age: -1 })],
      [outdated(fact, { invoice: second, corrects: fact.invoice, quantity: misread(world, fact) })],
      [say(fact, { invoice: world.number(), corrects: second })],
    ];
  },
  'rebilled twice, both naming the first': (world, fact) => [
    [outdated(fact, { quantity: fact.quantity + 70 }, { age: -1 })],
    [outdated(fact, { invoice: world.number(), corrects: fact.invoice, quantity: misread(world, fact) })],
    [say(fact, { invoice: world.number(), corrects: fact.invoice })],
  ],
  'restamped on one of two lines': (world, fact) => {
    const line = (number, quantity, revision, age) =>
      part(fact, `line ${number}`, { line: number, quantity, revision }, { age });
    const rest = fact.quantity - third(fact);
    return [
      [line(1, third(fact), '2026-10-01', 1), line(2, misread(world, { quantity: rest }), '2026-10-01', 0)],
      [line(2, rest, '2026-10-09', 1)],
    ];
  },
};

/** For either kind of supply, given the meters that an invoice could be sent to by mistake. */
const misplaced = (metersOf) => ({
  'sent to the wrong meter, and reissued': (world, fact) => [
    [outdated(fact, { meter: otherOf(metersOf(world), fact), line: 1, revision: 1 })],
    [say(fact, { line: 1, revision: 2 })],
  ],
  'sent to the wrong meter, and rebilled': (world, fact) => [
    [outdated(fact, { meter: otherOf(metersOf(world), fact) })],
    [say(fact, { invoice: world.number(), corrects: fact.invoice })],
  ],
  'filed under both meters': (world, fact) => [
    [outdated(fact, { meter: otherOf(metersOf(world), fact) })],
    [say(fact)],
  ],
});

const estimated = { quality: 'estimated' };

export const METERED = {
  tidy: {
    ...TIDY,
    'in tariff lines': (_, bill) => [
      [say(bill, { line: 1, quantity: third(bill) }), say(bill, { line: 2, quantity: bill.quantity - third(bill) })],
    ],
    'by channel': (_, bill) => [channels(bill)],
    'with solar fed in': (_, bill) => [[say(bill), part(bill, 'solar', { direction: 'fed-in', quantity: 90 })]],
    'estimated by us first': (world, bill) => [
      [outdated(bill, { ...typed, ...estimated, quantity: misread(world, bill) })],
      [say(bill)],
    ],
    'estimated by the supplier first': (world, bill) => [
      [outdated(bill, { ...estimated, invoice: world.number(), quantity: misread(world, bill) })],
      [say(bill)],
    ],
  },
  untidy: {
    ...UNTIDY,
    ...misplaced(({ meters }) => meters),
    'by channel, with a total': (world, bill) => [
      [...channels(bill), say(bill, { channel: world.random.pick([undefined, 'Total']) }, { age: 0 })],
    ],
    'by channel, and again under other names': (world, bill) => [
      channels(bill),
      channels(bill).map((row, index) =>
        outdated(bill, { ...typed, channel: ['Day', 'Night'][index], quantity: misread(world, row) }),
      ),
    ],
    'by channel, and typed in whole': (_, bill) => [channels(bill), [outdated(bill, typed)]],
    'one invoice for each channel': (world, bill) => channels(bill).map((row) => [{ ...row, invoice: world.number() }]),
    'one channel rebilled': (world, bill) => {
      const [peak, rest] = channels(bill);
      return [
        [{ ...peak, quantity: peak.quantity + 23, know: { ...peak.know, age: 0 } }, rest],
        [{ ...peak, invoice: world.number(), corrects: bill.invoice }],
      ];
    },
    'estimated, then trued up': (world, bill) => [
      [say(bill, { ...estimated, quantity: bill.quantity - 17 })],
      [part(bill, 'difference', { invoice: world.number(), quantity: 17 }, { 'true-up': 'add' })],
    ],
    'estimated twice, then read': (world, first, second) => {
      // The reading cannot say when the energy was used, so the two bills must be at one daily rate.
      const days = ({ start, end }) => (Date.parse(end) - Date.parse(start)) / 86_400_000 + 1;
      const daily = Math.round(first.quantity / days(first));
      for (const bill of [first, second]) bill.quantity = daily * days(bill);
      return [
        ...[first, second].map((bill) => [outdated(bill, { ...estimated, quantity: misread(world, first) })]),
        [say(first, { ...spanning(first, second), invoice: world.number() }, { about: [first, second].map(about) })],
      ];
    },
    'one number used for two months': (_, first, second) => [[say(first)], [say(second, { invoice: first.invoice })]],
    'typed with the wrong unit': (world, bill) =>
      world.once('unit') ? [[say(bill, { unit: 'GWh' }, { implausible: 'set-unit' })]] : [[say(bill)]],
  },
};

const logged = (fills, know) => fills.map((fill) => say(fill, typed, know));

export const DELIVERED = {
  tidy: {
    ...TIDY,
    'in a logbook': (_, first, second) => [logged([first, second])],
    'two on one invoice': (_, first, second) => [
      [say(first, { line: 1 }), say(second, { invoice: first.invoice, line: 2 })],
    ],
    'as two equal loads, each with a docket': (world, fill) =>
      ['a', 'b'].map((load) => [part(fill, load, { invoice: world.number('D'), quantity: fill.quantity / 2 })]),
  },
  untidy: {
    ...UNTIDY,
    ...misplaced(({ tanks }) => tanks),
    'in a logbook that grows': (_, first, second, last) => [logged([first, second]), logged([first, second, last])],
    'in a logbook that is edited': (world, first, second) => [
      [...logged([first]), outdated(second, { ...typed, quantity: misread(world, second) })],
      logged([first, second]),
    ],
    'as two equal loads in a logbook': (_, fill) => [
      ['a', 'b'].map((load) => part(fill, load, { ...typed, quantity: fill.quantity / 2 })),
    ],
    'logged the day after its invoice': (_, fill) => {
      const day = new Date(Date.parse(fill.start) + 86_400_000).toISOString().slice(0, 10);
      return [[say(fill)], [outdated(fill, { ...typed, start: day, end: day })]];
    },
    'with a statement of the two': (world, first, second) => [
      [say(first)],
      [say(second)],
      [
        outdated(
          first,
          { ...spanning(first, second), invoice: world.number('ST') },
          { about: [first, second].map(about) },
        ),
      ],
    ],
    'with a statement that lists both': (world, first, second) => {
      const invoice = world.number('ST');
      for (const fill of [first, second]) fill.quantity += 0.25;
      return [[say(first)], [say(second)], [first, second].map((fill) => outdated(fill, { invoice }))];
    },
    'reissued without a line that was never delivered': (_, fill) => [
      [say(fill, { line: 1, revision: 1 }), part(fill, 'none', { line: 2, quantity: 77, revision: 1 }, { age: 0 })],
      [say(fill, { line: 1, revision: 2 })],
    ],
  },
};
