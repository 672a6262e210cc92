// Different commands for one thing at one moment. Two equal ones are in test/workflows/close.test.ts.
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { addMonths } from '../../domain/shared/days.ts';
import { sharedInstallation } from '../support/installation.ts';
import { bill } from '../support/tables.ts';
import { runs, SEED, seeded } from './random.ts';

const books = sharedInstallation();
const reason = 'Mine';
let months = 0;

describe.each(Array.from({ length: runs(1) }, (_, run) => SEED + run))('seed %i', (seed) => {
  const random = seeded(seed);
  /** Each one's refusal code, or "done". */
  const race = (...commands) =>
    Promise.all(
      commands.map((send) =>
        sleep(random.below(3) * random.below(100))
          .then(send)
          .then(
            () => 'done',
            ({ code }) => code,
          ),
      ),
    );
  const step = (who, period, name, body) => () => books.as(who).post(`/periods/${period}/${name}`, body);

  async function month(...quantities) {
    const period = addMonths('2024-01', months++);
    const meter = `M${period}`;
    await books.addMeters(period, { meter });
    const issue = (quantity, more) => bill(meter, period, meter, quantity, more);
    await books.import(...quantities.map((quantity) => issue(quantity, { revision: 1 })));
    return { period, meter, issue };
  }

  test('an approval and a late bill: the version holds what the approver saw, or there is none', async () => {
    const { period, meter, issue } = await month(100);
    const { digest } = await step('reviewer', period, 'submit')();
    const [approval, late] = await race(step('owner', period, 'approve', { digest }), () =>
      books.import(issue(150, { revision: 2 })),
    );
    expect([late, await books.standing(period, meter)]).toEqual(['done', 'actual 150']);
    if (approval === 'done')
      expect(await books.report(period, { version: 1 })).toMatchObject({ digest, totals: [{ quantity: '100' }] });
    else expect([approval, (await books.report(period)).approval]).toEqual(['figures-changed', null]);
  });

  test('an approval and a return: one of them happens', async () => {
    const { period } = await month(100);
    const { digest } = await step('reviewer', period, 'submit')();
    const outcomes = await race(
      step('owner', period, 'approve', { digest }),
      step('admin', period, 'return', { reason }),
    );
    expect([
      ['done', 'wrong-status', 'approved'],
      ['wrong-status', 'done', 'collecting'],
    ]).toContainEqual([...outcomes, (await books.report(period)).status]);
  });

  test('an approval and the undoing of a decision: no version has an open question', async () => {
    const { period } = await month(100, 90);
    const [item] = await books.items(period);
    await books.decide(item, 'use-new');
    const { digest } = await step('reviewer', period, 'submit')();
    const [approval, undoing] = await race(step('owner', period, 'approve', { digest }), () =>
      books.api.post(`/items/${item.id}/undo`, { reason }),
    );
    expect([undoing, (await books.items(period)).length]).toEqual(['done', 1]);
    if (approval === 'done')
      expect((await books.report(period, { version: 1 })).meters).toMatchObject([{ state: 'actual', quantity: '90' }]);
    else expect(['figures-changed', 'open-items']).toContain(approval);
  });

  test('a bulk decision and a single one, in two workflows: the bulk applies whole or not at all', async () => {
    const both = [await month(100, 90), await month(100, 90)];
    const items = (await Promise.all(both.map(({ period }) => books.items(period)))).flat();
    const outcomes = await race(
      () => books.api.post('/decisions', { items: items.map(({ id }) => id), choice: 'use-new', reason }),
      () => books.decide(items[0], 'keep-current'),
    );
    expect([
      ['done', 'already-decided', 'actual 90', 'actual 90'],
      ['already-decided', 'done', 'actual 100', 'pending 100'],
    ]).toContainEqual([
      ...outcomes,
      ...(await Promise.all(both.map(({ period, meter }) => books.standing(period, meter)))),
    ]);
  });
});
