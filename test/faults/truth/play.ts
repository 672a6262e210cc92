// Sends the files of several worlds to one ledger, and compares what it shows with what was really used.
import { recordsById } from '../../../db/records.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { Book } from '../../support/book.ts';
import { csv } from '../../support/tables.ts';
import { requireSameAsRebuilt } from '../rebuilt.ts';
import { answerTo } from './reviewer.ts';
import { PERIODS, World } from './world.ts';

const STEPS = 4;
const MOST_ROUNDS = 30;

class Play {
  /** The first fault of each world. */
  faults = new Map();
  #rows = new Map();

  constructor(book, worlds) {
    Object.assign(this, { book, worlds });
    this.worldOf = new Map(worlds.flatMap((world) => world.scope.map(({ meter }) => [meter, world])));
  }

  fault(meter, message) {
    const world = this.worldOf.get(meter);
    if (!this.faults.has(world.seed)) this.faults.set(world.seed, { message, happened: world.happened });
  }

  /** The worlds share no meter and no invoice, so each one's next file can travel in one document. */
  async send(step) {
    const batches = this.worlds.map(({ files }) =>
      files.filter((_, i) => Math.floor((i * STEPS) / files.length) === step),
    );
    const files = [];
    for (let index = 0; batches.some((batch) => batch[index]); index += 1) {
      const rows = batches.flatMap((batch) => batch[index] ?? []);
      const table = csv(rows.map(({ know: _, ...cells }) => ({ ...cells, note: `${step}.${index}` })));
      const { sha256, size } = await this.book.context.originals.put(Buffer.from(table));
      this.#rows.set(sha256, rows);
      files.push({ name: `${step}-${index}.csv`, sha256, size });
    }
    const { documents } = await this.book.ask('import', { source: 'upload', files });
    const failed = documents.find(({ outcome }) => outcome !== 'parsed');
    if (failed) throw new Error(failed.problems[0]?.message);
  }

  /** One question of a world at a time, as an answer can settle or change the next. Returns whether it gave any. */
  async answer(worlds, allHaveCome) {
    const { book } = this;
    const items = (await book.items()).filter(({ meters }) => worlds.includes(this.worldOf.get(meters[0])));
    const ids = items.flatMap(({ records, others }) => [...records, ...others]);
    const records = await book.read((tx) => recordsById(tx, ids));
    const rows = new Map(records.map(({ id, document, place }) => [id, this.#rows.get(document)[place.row - 2]]));
    const answers = items.flatMap((item) => {
      const [held, others] = [item.records, item.others].map((some) => some.map((id) => rows.get(id)));
      const answer = answerTo(item, held, others, allHaveCome);
      return answer ? { item, answer } : [];
    });
    const firsts = groupsOf(answers, ({ item }) => this.worldOf.get(item.meters[0])).map(([first]) => first);
    for (const same of groupsOf(firsts, ({ answer }) => answer.choice))
      await book.ask('decide', { items: same.map(({ item }) => item.id), ...same[0].answer, reason: 'Looked into' });
    return firsts.length > 0;
  }

  async compare(mayBeHeld) {
    for (const period of PERIODS) {
      for (const { meter, state, quantity } of (await this.book.report(period)).meters) {
        const used = this.worldOf.get(meter).used.get(`${period} ${meter}`) ?? 0;
        if (Math.abs(Number(quantity) - used) < 1e-4 || (mayBeHeld && state === 'pending')) continue;
        this.fault(meter, `${meter} shows ${state} ${quantity} in ${period}, but used ${used}`);
      }
    }
  }

  async questions(isNeedless) {
    for (const { meters, message } of await this.book.items())
      if (isNeedless(this.worldOf.get(meters[0]))) this.fault(meters[0], `Asked: ${message}`);
  }
}

/** Half of the untidy worlds have their questions answered as they come, and the rest at the end. */
export async function faultsAmong(firstSeed, size) {
  const worlds = Array.from({ length: size }, (_, index) => new World(firstSeed + index));
  const book = await Book.open(...worlds.flatMap(({ scope }) => scope));
  try {
    await book.allocateByDays();
    const play = new Play(book, worlds);
    for (let step = 0; step < STEPS; step += 1) {
      if (step > 0)
        await play.answer(
          worlds.filter(({ seed }) => seed % 2 === 1),
          false,
        );
      await play.send(step);
      await requireSameAsRebuilt(book);
    }
    await play.compare(true);
    await play.questions(({ tidy }) => tidy);
    for (let round = 0; round < MOST_ROUNDS && (await play.answer(worlds, true)); ) round += 1;
    await requireSameAsRebuilt(book);
    await play.questions(() => true);
    await play.compare(false);
    return Array.from(play.faults, ([seed, fault]) => ({ seed, ...fault }));
  } finally {
    await book.dispose();
  }
}
