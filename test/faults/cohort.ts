// Plays several histories side by side in one ledger, as the sites of one organisation. They share each import and
// each approval, which is what makes ten thousand of them affordable.
import assert from 'node:assert/strict';
import { minus, sum } from '../../domain/shared/decimal.ts';
import { Book } from '../support/book.ts';
import { History } from './history.ts';
import { seeded } from './random.ts';
import { requireSameAsRebuilt } from './rebuilt.ts';

const PERIODS = ['2026-08', '2026-09', '2026-10'];
const reason = 'Checked';

const near = (found, expected) =>
  found === null || expected === null ? found === expected : Math.abs(Number(found) - expected) < 1e-4;

class Cohort {
  approved = [];
  imports = 0;

  constructor(book, histories, random) {
    Object.assign(this, { book, histories, random });
    this.historyOf = new Map(histories.flatMap((each) => each.scope.map(({ meter }) => [meter, each])));
  }

  async data() {
    const { book } = this;
    const steps = this.histories.map((history) => history.step());
    // The note makes a file of copies a new document.
    const rows = steps.flatMap(({ row }) => (row ? { ...row, note: this.imports++ } : []));
    const meterData = steps.flatMap((step) => step.meterData ?? []);
    if (rows.length > 0) await book.import(...rows);
    if (meterData.length > 0) await book.upload(['100,NEM12,202610010000,A,B', ...meterData, '900', ''].join('\n'));
    for (const { correction } of steps) if (correction) await this.correct(correction);
    const questions = steps.filter(({ choice }) => choice);
    if (questions.length > 0) await this.answer(questions);
  }

  async correct({ meter, start, invoice, quantity, withdrawn }) {
    const { id: record } = (await this.book.trace(start.slice(0, 7), meter)).find((each) =>
      invoice ? each.invoice === invoice : each.quality === 'estimated' && each.start === start,
    );
    const unit = invoice ? 'L' : 'kWh';
    if (withdrawn) await this.book.ask('withdraw-record', { record, reason });
    else await this.book.ask('correct-record', { record, quantity: String(quantity), unit, reason });
  }

  /** What is held counts for nothing until it is answered. Some are answered wrongly first, and that is undone. */
  async answer(questions) {
    const { book } = this;
    await this.checkTotals();
    const open = await book.items();
    assert.deepEqual(open.map(({ meter }) => meter).sort(), questions.map(({ row }) => row.meter).sort());
    const decide = async (field) => {
      for (const choice of new Set(questions.flatMap((question) => question[field] ?? []))) {
        const meters = questions.filter((question) => question[field] === choice).map(({ row }) => row.meter);
        const items = open.filter(({ meter }) => meters.includes(meter)).map(({ id }) => id);
        await book.ask('decide', { items, choice, reason });
        if (field === 'mistake') for (const item of items) await book.ask('undo', { item, reason });
      }
    };
    await decide('mistake');
    await decide('choice');
    for (const { answered } of questions) answered?.();
  }

  factors() {
    const changing = this.histories.filter((_, index) => index === 0 || this.random.below(3) > 0);
    return this.book.factors(...changing.map((history) => history.changeFactor()));
  }

  async approval() {
    const period = this.random.pick(PERIODS);
    for (const { played } of this.histories) played.push(`approval of ${period}`);
    this.approved.push(await this.book.report(period, await this.book.close(period)));
  }

  async checkTotals() {
    const latest = new Map();
    for (const period of PERIODS) {
      const report = await this.book.report(period);
      assert.equal(report.meters.length, this.historyOf.size);
      let emitted = 0;
      for (const { meter, quantity, kgCo2e } of report.meters) {
        const { model, played } = this.historyOf.get(meter);
        const expected = model.month(period, meter);
        if (!near(quantity, expected.quantity) || !near(kgCo2e, expected.kgCo2e))
          assert.fail(
            `${meter} has ${quantity} and ${kgCo2e} kg in ${period}, not ${JSON.stringify(expected)}: ${played}`,
          );
        emitted += expected.kgCo2e;
      }
      const { scope1, scope2Location } = report.emissions;
      assert(near(sum([scope1 ?? '0', scope2Location ?? '0']), emitted), `the emissions of ${period}`);
      latest.set(period, report);
    }
    return latest;
  }

  async check() {
    const { book } = this;
    assert.deepEqual(await book.items(), []);
    const latest = await this.checkTotals();
    for (const version of this.approved) {
      assert.deepEqual(await book.report(version.period, version.version), version);
      const changes = await book.changes(version.period, version.version);
      for (const [meter, history] of this.historyOf) {
        const own = [changes, latest.get(version.period).meters, version.meters].map((rows) =>
          rows.filter((row) => row.meter === meter),
        );
        for (const field of ['kgCo2e', 'quantity']) {
          const [caused, now, before] = own.map((rows) => sum(rows.map((row) => row[field] ?? '0')));
          if (caused !== minus(now, before))
            assert.fail(
              `The causes give ${caused} for the ${field} of ${meter}, from ${before} to ${now}: ${history.played}`,
            );
        }
      }
    }
    await requireSameAsRebuilt(book);
  }
}

/** Every history has eight steps of data, a change of factors for most, and two approvals, in a random order. */
export async function playCohort(firstSeed, size) {
  const histories = Array.from({ length: size }, (_, index) => new History(firstSeed + index));
  const random = seeded(`cohort ${firstSeed}`);
  const rounds = Array(8).fill('data');
  for (const round of ['approval', 'approval', 'factors']) rounds.splice(1 + random.below(rounds.length), 0, round);
  const book = await Book.open(...histories.flatMap(({ scope }) => scope));
  try {
    await book.allocateByDays();
    const cohort = new Cohort(book, histories, random);
    for (const round of rounds) {
      await cohort[round]();
      await cohort.check();
    }
  } catch (error) {
    error.message = `Replay with SEED=${firstSeed} RUNS=${size}. ${error.message}`;
    throw error;
  } finally {
    await book.dispose();
  }
}
