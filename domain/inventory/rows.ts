// A month's meters as rows of figures that add up. Every inventory and disclosure is a sum over these.
import type { MeterFigures } from '../close/coverage.ts';
import { isGap } from '../close/coverage.ts';
import { energyOf } from '../emissions/energy.ts';
import { type Factor, FactorBook, type FactorRef, factorKey } from '../emissions/factor.ts';
import { reprice } from '../emissions/factor-effects.ts';
import { kgCo2eOfPart, type Market, type MarketBasis, marketOf, renewableKwhOf } from '../emissions/market.ts';
import { isConsumed, type Line, type Summary } from '../emissions/meter-month.ts';
import { traitsOf } from '../meters/activity.ts';
import type { Meter } from '../meters/meter.ts';
import { flatMap, groupsOf, unique } from '../shared/collections.ts';
import { intersects, type Period, sameSpan } from '../shared/days.ts';
import { type Decimal, plus, portion, sum, sumKnown } from '../shared/decimal.ts';
import type { Link } from './entities.ts';
import { type Gas, gasFiguresOf } from './gases.ts';
import { withOwnUse } from './own-use.ts';
import { type Part, quantityOf } from './part.ts';

/** Emissions are in kg CO2e, masses in kg, and energy in kWh. */
export type Measure =
  | 'scope1'
  | 'scope2Location'
  | 'scope2Market'
  /** The first two are of Scope 1 plus location-based Scope 2. */
  | 'estimated'
  | 'provisional'
  | 'provisionalMarket'
  | 'biogenic'
  | 'nonKyoto'
  /** Fuel and purchased energy, and the renewable part. An inventory takes them gross or net. */
  | 'energy'
  | 'renewable'
  | 'netEnergy'
  | 'netRenewable'
  | 'generated'
  | 'fedIn'
  | 'ownUse'
  | `market:${MarketBasis}`
  | `gas:${Gas}`
  | `mass:${Gas}`;

/** A measure that does not apply is absent. One that is not known is null. */
export type Figures = Partial<Record<Measure, Decimal | null>>;

export interface Row extends Pick<Meter, 'meter' | 'site' | 'region' | 'activity' | 'use'> {
  period: Period;
  chain: Link[];
  /** Present unless the whole meter was ours all month. Rows that differ in it do not compare as use. */
  extent?: string;
  figures: Figures;
  /** What differs at the publishers' factors, where the organisation's own were used. */
  atPublished?: Figures;
  /** Where its factors come from. */
  sources?: string[];
  publishedSources?: string[];
  /** Why the figures are not complete. */
  gap?: string;
}

/** With its lines, a meter can be split by gas, and between the terms on which it was held. */
export type Counted = MeterFigures & { lines?: readonly Line[] };

const chainKey = ({ chain }: { chain: Link[] }): string => JSON.stringify(chain);
export const changedHands = ({ summary }: MeterFigures): boolean =>
  groupsOf(summary.part?.runs ?? [], chainKey).length > 1;

function extentOf({ days, runs }: Part): string | undefined {
  const extent = runs.map((run) => (sameSpan(run, days) ? run.share : `${run.share} ${run.start} ${run.end}`)).join();
  return extent === '100' ? undefined : extent;
}

type Tally = Pick<Summary, 'kgCo2e' | 'provisionalKgCo2e' | 'estimatedKgCo2e' | 'biogenicKg' | 'nonKyotoKgCo2e'> &
  Record<'consumed' | 'fedIn', readonly Pick<Line, 'quantity' | 'unit'>[]> &
  Pick<Summary, 'generated'>;

function tallyOf(lines: readonly Line[]): Tally {
  const consumed = lines.filter(isConsumed);
  const total = (figureOf: (line: Line) => Decimal | null | undefined | false): Decimal | undefined =>
    sumKnown(consumed.map((line) => figureOf(line) || null)) ?? undefined;
  const generated = lines.filter(({ direction }) => direction === 'generated');
  return {
    consumed,
    fedIn: lines.filter(({ direction }) => direction === 'fed-in'),
    generated: generated.length > 0 ? generated : undefined,
    kgCo2e: consumed.length > 0 ? (total((line) => line.kgCo2e) ?? null) : '0',
    provisionalKgCo2e: total((line) => line.provisional && line.kgCo2e) ?? null,
    estimatedKgCo2e: total((line) => line.quality === 'estimated' && line.kgCo2e),
    biogenicKg: total((line) => line.biogenicKg),
    nonKyotoKgCo2e: total((line) => line.nonKyotoKgCo2e),
  };
}

const totalOf = (amounts: readonly { quantity: Decimal }[]): Decimal => sum(amounts.map(({ quantity }) => quantity));

const emissionFigures = (meter: Meter, tally: Tally): Figures => ({
  [traitsOf(meter.activity).scope === 1 ? 'scope1' : 'scope2Location']: tally.kgCo2e,
  estimated: tally.estimatedKgCo2e,
  provisional: tally.provisionalKgCo2e ?? undefined,
  biogenic: tally.biogenicKg,
  nonKyoto: tally.nonKyotoKgCo2e,
});

/** `part` takes this row's share of what is known only for the meter's whole month. */
function consumptionFigures({ meter, summary }: Counted, tally: Tally, part: (whole: Decimal) => Decimal): Figures {
  const [gross, net] = (['gross', 'net'] as const).map((basis) => tally.consumed.map((e) => energyOf(meter, e, basis)));
  const kWh = (energies: typeof gross = [], field: 'kWh' | 'renewableKwh' = 'kWh'): Decimal | null =>
    summary.consumed.length === 0 || energies.includes(null) ? null : sum(energies.map((each) => each?.[field] ?? '0'));
  const figures = { ...emissionFigures(meter, tally), energy: kWh(gross), netEnergy: kWh(net) };
  if (traitsOf(meter.activity).scope === 1)
    return { ...figures, renewable: kWh(gross, 'renewableKwh'), netRenewable: kWh(net, 'renewableKwh') };

  const { market } = summary;
  const renewable = figures.energy && part(renewableKwhOf(market));
  const bases = market
    ? groupsOf(market.parts, ({ basis }) => basis).map((same) => [`market:${same[0].basis}`, part(totalOf(same))])
    : [['market:grid', figures.energy]];
  const scope2Market = market ? market.kgCo2e && part(market.kgCo2e) : tally.kgCo2e;
  const unsure = market && sumKnown(market.parts.filter(({ provisional }) => provisional).map(kgCo2eOfPart));
  const provisionalMarket = (market ? unsure && part(unsure) : tally.provisionalKgCo2e) ?? undefined;
  return {
    ...figures,
    scope2Market,
    provisionalMarket,
    renewable,
    netRenewable: renewable,
    ...Object.fromEntries(bases),
  };
}

/** What is made from a fuel is left out: its energy is counted once, as the fuel. */
function generationFigures({ activity }: Meter, tally: Tally): Figures {
  const [made = [], sent = []] = [tally.generated, tally.fedIn].map((all) => all?.filter(({ unit }) => unit === 'kWh'));
  if (traitsOf(activity).scope === 1 || made.length + sent.length === 0) return {};
  return { generated: made.length > 0 ? totalOf(made) : undefined, fedIn: totalOf(sent) };
}

function gapOf({ state, part, consumed }: Summary, figures: Figures): string | undefined {
  if (part?.problem) return part.problem;
  if (state === 'pending') return 'Some of its data awaits a decision.';
  if (isGap(state)) return state === 'partial' ? 'Some days have no figure.' : 'It has no figure.';
  if (consumed.some(({ uncalculated }) => uncalculated !== null)) return 'No factor applies to some of it.';
  return figures.energy === null ? 'Its energy content is not known.' : undefined;
}

const sourceName = ({ origin, publisher, edition, source, gwp }: Factor): string =>
  origin === 'own' ? `Our own: ${source}` : `${publisher}, ${edition}${gwp ? ` (warming potentials: ${gwp})` : ''}`;

/** Where no publisher has a factor, the organisation's own stands. */
function atPublished(lines: readonly Line[], meter: Meter, book: FactorBook): Line[] {
  return flatMap(lines, (line) => {
    const again = reprice([line], meter, book);
    return again.every(({ factor }) => factor) ? again : [line];
  });
}

/** Green power and certificates stand. A supplier's rate and our own residual mix give way. */
function marketAtPublished({ meter, summary: { market }, lines = [] }: Counted, book: FactorBook): Market | undefined {
  if (!market) return undefined;
  const certified = plus(totalOf(market.parts.filter(({ basis }) => basis === 'certificates')), market.unused ?? '0');
  return marketOf(meter, atPublished(lines.filter(isConsumed), meter, book), book, certified);
}

/** `factors` are those of the month's snapshot. Without them, nothing is split by gas. */
export function rowsOf(period: Period, meters: readonly Counted[], factors?: readonly Factor[]): Row[] {
  const byKey = new Map(factors?.map((factor) => [factorKey(factor), factor]));
  const published = new FactorBook(
    factors?.filter(({ origin, market }) => origin === 'built-in' || market === 'green-power') ?? [],
  );
  const isOwn = ({ factor }: { factor?: FactorRef | null }): boolean =>
    !!factor && byKey.get(factorKey(factor))?.origin === 'own';
  const sourcesOf = (priced: readonly { factor?: FactorRef | null }[]): string[] =>
    unique(
      priced.flatMap((each) => {
        const factor = each.factor && byKey.get(factorKey(each.factor));
        return factor ? sourceName(factor) : [];
      }),
    );

  const rows = flatMap(meters, (counted) => {
    const { meter, summary, lines = [] } = counted;
    const { site, region, activity, use } = meter;
    const holdings = summary.part ? groupsOf(summary.part.runs, chainKey) : [undefined];
    const [whole, split] = [totalOf(summary.consumed), holdings.length > 1];
    let reached = '0';
    return holdings.map((runs): Row => {
      const own = split ? lines.filter((line) => runs?.some((run) => intersects(run, line))) : lines;
      const tally = split ? { ...tallyOf(own), ...(summary.kgCo2e === null && { kgCo2e: null }) } : summary;
      const from = reached;
      reached = plus(reached, quantityOf(own.filter(isConsumed)));
      const part = (all: Decimal): Decimal => {
        if (!split) return all;
        return whole === '0' ? '0' : portion(all, from, reached, whole);
      };
      const figures = {
        ...(!summary.part?.inside && consumptionFigures(counted, tally, part)),
        ...generationFigures(meter, tally),
        ...(factors && gasFiguresOf(own, byKey)),
      };
      const sources = factors && sourcesOf([...own, ...(summary.market?.parts ?? [])]);
      const row = {
        sources,
        period,
        meter: meter.meter,
        site,
        region,
        activity,
        use,
        chain: runs?.[0].chain ?? [],
        extent: summary.part && extentOf(summary.part),
        figures,
      };
      const gap = gapOf(summary, figures);
      if (!own.some(isOwn) && !summary.market?.parts.some(isOwn)) return { ...row, gap };
      const [again, market] = [atPublished(own, meter, published), marketAtPublished(counted, published)];
      const priced = emissionFigures(meter, tallyOf(again));
      const { scope2Market, provisionalMarket } = consumptionFigures(
        { meter, summary: { ...summary, market } },
        tallyOf(again),
        part,
      );
      const noGases = Object.keys(figures).flatMap((name) => (/^(gas|mass):/.test(name) ? [[name, undefined]] : []));
      return {
        ...row,
        gap,
        publishedSources: sourcesOf([...again, ...(market?.parts ?? [])]),
        atPublished: {
          ...Object.fromEntries(noGases),
          ...priced,
          scope2Market,
          provisionalMarket,
          ...gasFiguresOf(again, byKey),
        },
      };
    });
  });
  return withOwnUse(rows);
}
