// Bills and deliveries: one record for each row.

import { seriesOf } from '../../../domain/contracts/contract.ts';
import type { Controlled } from '../../../domain/contracts/control.ts';
import { ASK } from '../../../domain/contracts/questions.ts';
import { daysCovered, type EndDates, endDatesShown } from '../../../domain/meter-data/end-dates.ts';
import { commonest } from '../../../domain/meter-data/intervals.ts';
import { readRecord, spanFault } from '../../../domain/records/record.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { addDays, dayNumber, periodOf, type Span, spanOf } from '../../../domain/shared/days.ts';
import { heatContentFault } from '../../../domain/shared/units.ts';
import { quoted } from '../../reader.ts';
import { BadLine, dayIn, eachOrFlag, identifierIn, type Job, type Line, type Measured, numberIn } from './line.ts';
import { spanNameIn, spanOfName } from './spans.ts';

interface Dated extends Measured {
  printed: Span;
  /** Set where the way that the dates are given leaves no doubt. */
  endDates?: EndDates;
}

function namedSpan(text: string, { contract, verdicts }: Job): Span {
  const name = spanNameIn(text);
  const span = spanOfName(name, contract.yearStarts ?? 1);
  if (!span || (name.rest && !contract.map.some(({ periods }) => periods?.beside)))
    throw new BadLine(`cannot read ${quoted(text)} as a year, a quarter or a month`);
  if (name.financial && !contract.yearStarts) verdicts.ask(ASK.yearStarts(text));
  return span;
}

function datesOf({ line }: Measured, job: Job): Pick<Dated, 'printed' | 'endDates'> {
  const { contract } = job;
  if (line.span) return { printed: namedSpan(line.span, job), endDates: 'inclusive' };
  if (line.month && !line.start && !line.end)
    return { printed: spanOf(periodOf(dayIn(line.month, 'month'))), endDates: 'inclusive' };
  const days = line.days === undefined ? undefined : Number(numberIn(line.days, 'a number of days'));
  if (days !== undefined && !(Number.isInteger(days) && days >= 1 && days < 10_000))
    throw new BadLine(`it cannot cover ${days} days`);
  if (days && !line.start) {
    const end = dayIn(line.end, 'end date');
    const endDates = contract.endDates === 'inclusive' ? 'inclusive' : 'exclusive';
    return { printed: { start: addDays(end, (endDates === 'inclusive' ? 1 : 0) - days), end }, endDates };
  }
  const start = dayIn(line.start, contract.records.month ? 'month' : 'start date');
  if (line.end) return { printed: { start, end: dayIn(line.end, 'end date') } };
  if (!days && contract.grain === 'bill' && contract.records.end) throw new BadLine('it has no end date');
  return { printed: { start, end: addDays(start, (days ?? 1) - 1) }, endDates: 'inclusive' };
}

/** Bills that give only the day of their reading each begin at the reading before. */
function fromReadingToReading(rows: readonly Measured[], job: Job): Dated[] {
  job.waiting = rows.filter(({ channel }) => channel === job.unfinished);
  const whole = rows.filter(({ channel }) => channel !== job.unfinished);
  const ends = eachOrFlag(whole, job.fates, (row) => ({ ...row, end: dayIn(row.line.end, 'end date') }));
  return groupsOf(ends, ({ channel }) => channel).flatMap((own) => {
    const days = [...new Set(own.map(({ end }) => end))].sort();
    const usual = commonest(days.slice(1).map((day, at) => dayNumber(day) - dayNumber(days[at] as string)));
    const before = new Map(days.map((day, at) => [day, days[at - 1] ?? (usual && addDays(day, -usual))]));
    if (usual)
      job.verdicts.find(
        `Nothing says when the bill that ends on ${days[0]} began. It is taken to cover ${usual} days, as most others do.`,
      );
    return eachOrFlag(own, job.fates, (row): Dated => {
      const start = before.get(row.end);
      if (!start) throw new BadLine('nothing says when it began');
      return { ...row, printed: { start, end: row.end }, endDates: 'exclusive' };
    });
  });
}

function endDatesOf(rows: readonly Dated[], { verdicts }: Job): (row: Dated) => EndDates {
  const open = groupsOf(
    rows.filter(({ endDates, printed }) => !endDates && printed.start < printed.end),
    ({ channel }) => channel,
  );
  const spans = open.map((own) => own.map(({ printed }) => printed));
  const shown = endDatesShown(spans);
  const stated = verdicts.amended.endDates;
  if (stated === 'as-shown') {
    const byChannel = new Map(open.map(([{ channel }], at) => [channel, endDatesShown(spans.slice(at, at + 1))]));
    return ({ channel }) => byChannel.get(channel) ?? shown ?? 'inclusive';
  }
  const example = spans[0]?.[0];
  if (stated && shown && shown !== stated) {
    const how = shown === 'exclusive' ? 'end on the day that the next starts' : 'end on the day before the next starts';
    verdicts.amend(`The contract says that end dates are ${stated}, but these bills ${how}.`, () => ({
      endDates: shown,
    }));
  } else if (!stated && shown) verdicts.amended = { ...verdicts.amended, endDates: shown };
  else if (!stated && example) verdicts.ask(ASK.endDates(`${example.start} to ${example.end}`));
  return () => shown ?? stated ?? 'inclusive';
}

function costOf({ cost, currency, _series }: Line, { contract }: Job): Pick<Controlled, 'cost' | 'currency'> {
  // A cost that all the quantities of a row share is stated once.
  if (!cost || (_series > 0 && !contract.series?.[_series]?.cost)) return {};
  if (currency && !/^[a-z]{3}$/i.test(currency))
    throw new BadLine(`${quoted(currency)} is no currency code such as EUR`);
  return { cost: numberIn(cost, 'a cost'), currency: currency?.toUpperCase() };
}

export function billRecords(rows: readonly Measured[], job: Job): Controlled[] {
  const { contract, fates } = job;
  const dated = seriesOf(contract).some(({ start, days, month, span }) => start ?? days ?? month ?? span)
    ? eachOrFlag(rows, fates, (row): Dated => Object.assign(row, datesOf(row, job)))
    : fromReadingToReading(rows, job);
  const endDates = endDatesOf(dated, job);
  return eachOrFlag(dated, fates, (row) => {
    const { line, channel, printed, quantity, unit, quality, revision } = row;
    const span = daysCovered(printed, row.endDates ?? endDates(row));
    const heatContent = line.heatContent && numberIn(line.heatContent, 'a heat content');
    const fault = spanFault(span) ?? (heatContent && heatContentFault(heatContent));
    if (fault) throw new BadLine(fault);
    // Spreading into this literal would cost more than all the rest of a row.
    const record: Controlled = readRecord({
      meter: channel.meter,
      account: channel.account,
      supplier: channel.supplier,
      activity: channel.activity,
      channel: channel.channel,
      direction: channel.direction,
      basis: contract.grain === 'register' ? 'meter-data' : 'bill',
      start: span.start,
      end: span.end,
      printed: span === printed ? undefined : printed,
      original: { quantity, unit },
      heatContent,
      quality,
      invoice: identifierIn(line.invoice, 'invoice number'),
      line: line.line?.replace(/\.0+$/, ''),
      corrects: identifierIn(line.corrects, 'invoice number'),
      revision,
      place: fates.placeOf(line._row),
    });
    Object.assign(record, costOf(line, job));
    // A row's cost is stated once, however many quantities it has.
    if (line.control && line._series === 0) record.control = numberIn(line.control, 'an amount');
    fates.set(line._row, 'counted');
    return record;
  });
}
