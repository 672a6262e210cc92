// One meter in one month, with the ways to fill it.

import type { ReactNode } from 'react';
import { intersection, LAST_DAY, spanOf } from '../../../domain/shared/days.ts';
import type { CoverageGrid } from '../../../queries/coverage-grid.ts';
import { activityLabel, kilograms, periodName } from '../../format.ts';
import { Dialog, Facts, LinkButton, Loaded, meaningOf, StateLabel } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { EstimateByMethod } from '../periods/estimates.tsx';
import { consumedBy, emissionsCaveat } from '../periods/meters.tsx';
import { Entries } from './entries.tsx';

interface CellProps {
  period: string;
  onClose(): void;
}

function Cell({ row, period, onClose }: CellProps & { row: CoverageGrid['meters'][number] | undefined }): ReactNode {
  const enters = useMay('upload');
  const cell = row?.cells[0];
  const expected = row && intersection({ start: row.from, end: row.to ?? LAST_DAY }, spanOf(period));
  if (!cell || !expected) return <p>This meter is not in scope in this month.</p>;
  const caveat = emissionsCaveat(cell);
  const known = cell.consumed.length > 0;
  return (
    <>
      <Facts
        facts={{
          Supply: `${activityLabel(cell.activity)} at ${cell.site}`,
          State: (
            <>
              <StateLabel state={cell.state} />
              <p className="muted">{meaningOf(cell.state)}</p>
            </>
          ),
          Quantity: known && consumedBy(cell),
          Emissions: known && `${kilograms(cell.kgCo2e)}${caveat && cell.kgCo2e ? `, ${caveat}` : ''}`,
        }}
      />
      <div className="row">
        {cell.state === 'pending' && (
          <LinkButton variant="primary" to={paths.review({ period })}>
            Review
          </LinkButton>
        )}
        <LinkButton to={paths.trace(period, cell.meter)}>See the records</LinkButton>
      </div>
      {enters && (
        <Entries cell={cell} period={period} expected={expected}>
          <EstimateByMethod period={period} meter={cell} onDone={onClose} />
        </Entries>
      )}
    </>
  );
}

/** It loads its own cell, which a filter may take out of the grid as soon as it is filled. */
export function CellDialog({ name, period, onClose }: CellProps & { name: string }): ReactNode {
  const query = useGet('/coverage', { to: period, months: 1, meter: name });
  return (
    <Dialog title={`${name}, ${periodName(period)}`} onClose={onClose}>
      <Loaded query={query}>{({ meters: [row] }) => <Cell row={row} period={period} onClose={onClose} />}</Loaded>
    </Dialog>
  );
}
