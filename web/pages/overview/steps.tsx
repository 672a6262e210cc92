import type { ReactNode } from 'react';
import { LinkButton } from '../../kit/index.ts';

interface StepsProps {
  unit: 'month' | 'year';
  /** The URL that lies this many steps away. */
  to(steps: number): string;
  children?: ReactNode;
}

export const Steps = ({ unit, to, children }: StepsProps): ReactNode => (
  <div className="row">
    <LinkButton icon="left" to={to(-1)} aria-label={`Previous ${unit}`} title={`Previous ${unit}`} />
    {children}
    <LinkButton icon="right" to={to(1)} aria-label={`Next ${unit}`} title={`Next ${unit}`} />
  </div>
);
