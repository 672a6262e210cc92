import type { ReactNode } from 'react';
import type { ChoiceEffect } from '../../../queries/choice-effect.ts';
import { counted, fixed, kilograms, periodName, quantity, signed } from '../../format.ts';
import { Notice } from '../../kit/index.ts';

/** In a line or two, beside a choice. */
export function EffectInBrief({ effect: { quantities, kgCo2e, monthsMoved } }: { effect: ChoiceEffect }): ReactNode {
  if (monthsMoved === 0) return <span className="effect">No change to the total</span>;
  if (quantities.length === 0 && kgCo2e === '0') return <span className="effect">Moves between months</span>;
  return (
    <span className="effect moves">
      {quantities.map((each) => (
        <span key={each.unit}>{signed(each.quantity, (value) => quantity(value, each.unit))}</span>
      ))}
      <span>{kgCo2e === null ? 'Emissions not calculated' : signed(kgCo2e, kilograms)}</span>
    </span>
  );
}

/** Each month's total before and after, and what would be asked next. */
export function EffectInFull({ effect: { months, monthsMoved, raises } }: { effect: ChoiceEffect }): ReactNode {
  const earlier = monthsMoved - months.length;
  return (
    <>
      {months.length > 0 && (
        <Notice tone="neutral" title="The total, after this decision">
          {months.map(({ period, before, after, approved }) => (
            <div key={period}>
              {periodName(period)}: from {fixed(before, 1)} to <strong>{kilograms(after)}</strong>
              {approved && <span className="muted"> in the latest view. The approved version stays as it is.</span>}
            </div>
          ))}
          {earlier > 0 && `${counted(earlier, 'earlier month')} would move too.`}
        </Notice>
      )}
      {raises.length > 0 && (
        <Notice tone="warning" title="This raises another question">
          {raises.join('\n')}
        </Notice>
      )}
    </>
  );
}
