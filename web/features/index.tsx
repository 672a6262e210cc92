import type { ComponentProps, ComponentType, ReactNode } from 'react';
import { feature as accounting } from './accounting/index.tsx';
import { feature as connectors } from './connectors/index.tsx';
import { feature as exports } from './exports/index.tsx';
import type { Feature } from './feature.ts';
import { feature as invoices } from './invoices/index.tsx';
import { feature as schedule } from './schedule/index.tsx';

const NAMED = { accounting, invoices, exports, connectors, schedule };
export const FEATURES: Feature[] = Object.values(NAMED);

type SlotName = 'PeriodPanel' | 'SignOffPanel' | 'CellActions' | 'DocumentPanel' | 'HeaderWidget';

/** What every feature puts in one place. */
export function Slot<Name extends SlotName>({
  name,
  ...props
}: { name: Name } & ComponentProps<NonNullable<Feature[Name]>>): ReactNode {
  return Object.entries(NAMED).map(([key, feature]) => {
    const Component = feature[name] as ComponentType<object> | undefined;
    return Component && <Component key={key} {...props} />;
  });
}
