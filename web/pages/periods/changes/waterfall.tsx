import type { ReactNode } from 'react';
import type { Cause } from '../../../../domain/explanation/change.ts';
import { abs, compare, type Decimal } from '../../../../domain/shared/decimal.ts';
import { percentOf } from '../../../../domain/shared/precision.ts';
import type { Explanation } from '../../../../queries/explanation.ts';
import { capitalised, counted, fixed, quantity, signed } from '../../../format.ts';
import { Icon } from '../../../kit/index.ts';

export const CAUSE_NAMES: Record<Cause, string> = {
  scope: 'Scope changed',
  'new-record': 'New record',
  'estimate-replaced': 'Estimate replaced',
  correction: 'Correction',
  withdrawn: 'Withdrawn',
  method: 'Method changed',
  factor: 'Factor changed',
};

/** A movement too small for one place must not read as none. */
export const movement = (kg: Decimal | null): string =>
  signed(kg, (value) =>
    value && value !== '0' && compare(abs(value), '0.05') < 0 ? quantity(value, null, 9) : fixed(value, 1),
  );

const percent = (fraction: number): string => `${fraction * 100}%`;

export function Waterfall({ from, to, byCause, kgCo2e }: Explanation): ReactNode {
  const levels = [Number(from.kgCo2e)];
  for (const step of byCause) levels.push((levels.at(-1) ?? 0) + Number(step.kgCo2e));
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  // Movements are often a thousandth of the total, so the scale is cut, and says so.
  const cut = low > (high - low) * 1.5 && high > low;
  const floor = cut ? low - (high - low) * 1.5 : Math.min(0, low);
  const place = (level: number): number => (level - floor) / (high - floor || 1);
  const bar = (start: number, end: number, kind: string): ReactNode => (
    <div className="fall-track">
      <span
        className={kind}
        style={{ left: percent(place(Math.min(start, end))), width: percent(Math.abs(place(end) - place(start))) }}
      />
    </div>
  );
  const side = ({ label, version, submitted, kgCo2e: total }: Explanation['from']): ReactNode => (
    <li>
      <div>
        <strong>
          <Icon name={version ? 'lock' : 'clock'} />{' '}
          {version ? `Version ${version}` : submitted ? 'As submitted' : 'Latest data'}
        </strong>
        <small>
          {version ? capitalised(label.split(`version ${version}, `).at(-1) ?? '') : 'Not an approved version'}
        </small>
      </div>
      {bar(Math.max(floor, 0), Number(total), `${version ? 'approved' : 'latest'}${cut ? ' cut' : ''}`)}
      <strong className="numeric">{fixed(total, 1)}</strong>
    </li>
  );
  const share = kgCo2e !== '0' && percentOf(abs(kgCo2e), abs(from.kgCo2e));
  return (
    <>
      <ol className="waterfall">
        {side(from)}
        {byCause.map(({ cause, kgCo2e: step, changes }, index) => (
          <li key={cause}>
            <div>
              {CAUSE_NAMES[cause]}
              <small>{counted(changes, 'change')}</small>
            </div>
            {bar(levels[index] ?? 0, levels[index + 1] ?? 0, step.startsWith('-') ? 'down' : 'up')}
            <span className="numeric">{movement(step)}</span>
          </li>
        ))}
        {side(to)}
      </ol>
      <div className="row spread">
        <small>{cut && 'The scale does not start at zero, so that the movements show.'}</small>
        <strong>
          Difference: {movement(kgCo2e)} kg CO₂e{share && ` (${share}%)`}
        </strong>
      </div>
    </>
  );
}
