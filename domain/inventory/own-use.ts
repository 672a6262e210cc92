// What a site used of its own generation. The generator and the feed-in may be on different meters.
import { supplyOf } from '../meters/meter.ts';
import { groupsOf } from '../shared/collections.ts';
import { compare, type Decimal, isNegative, minus, negate, plus, portion, sum } from '../shared/decimal.ts';
import type { Figures, Row } from './rows.ts';

const UNKNOWN = 'It fed energy in, but what was generated and used on site is not known.';

const notBelowZero = (value: Decimal): Decimal => (isNegative(value) ? '0' : value);
const balanceOf = ({ figures }: Row): Decimal => minus(figures.generated ?? '0', figures.fedIn ?? '0');
const flows = ({ figures }: Row): boolean => figures.fedIn !== undefined;

/** Own power whose certificates were created for others is no longer renewable, and counts as if it were bought. */
function asBought(figures: Figures, kWh: Decimal): Figures {
  const certificates = plus(figures['market:certificates'] ?? '0', kWh);
  const renewable = notBelowZero(
    sum([certificates, figures['market:green-power'] ?? '0', figures['market:renewable-share'] ?? '0']),
  );
  const energy = plus(figures.energy ?? '0', kWh);
  return {
    ...figures,
    energy,
    netEnergy: energy,
    renewable,
    netRenewable: renewable,
    'market:certificates': certificates,
  };
}

function ofSupply(rows: readonly Row[]): Row[] {
  let used = sum(rows.map(balanceOf));
  if (isNegative(used))
    return rows.map((row) =>
      flows(row) ? { ...row, figures: { ...row.figures, ownUse: null }, gap: row.gap ?? UNKNOWN } : row,
    );

  const bought = rows.map((row) => {
    const created = notBelowZero(negate(row.figures['market:certificates'] ?? '0'));
    const kWh = compare(created, used) < 0 ? created : used;
    used = minus(used, kWh);
    return kWh === '0' ? row : { ...row, figures: asBought(row.figures, kWh) };
  });
  // It goes to the meters that generated it, so that none shows less than it bought.
  const whole = sum(rows.map((row) => notBelowZero(balanceOf(row))));
  let reached = '0';
  return bought.map((row) => {
    if (!flows(row)) return row;
    const from = reached;
    reached = plus(reached, notBelowZero(balanceOf(row)));
    return { ...row, figures: { ...row.figures, ownUse: whole === '0' ? '0' : portion(used, from, reached, whole) } };
  });
}

/** `rows` are of one month, with all the meters of their sites. */
export function withOwnUse(rows: Row[]): Row[] {
  if (!rows.some(flows)) return rows;
  const changed = new Map<Row, Row | undefined>();
  for (const supply of groupsOf(rows, supplyOf).filter((same) => same.some(flows)))
    for (const [index, row] of ofSupply(supply).entries()) changed.set(supply[index] as Row, row);
  return rows.map((row) => changed.get(row) ?? row);
}
