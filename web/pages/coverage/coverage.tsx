import './coverage.css';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'react-router';
import { addMonths } from '../../../domain/shared/days.ts';
import type { CoverageGrid } from '../../../queries/coverage-grid.ts';
import { activityLabel, measure, periodName, shortMonth, unitName, words } from '../../format.ts';
import {
  Card,
  Empty,
  Loaded,
  METER_STATES,
  meaningOf,
  PAGE_SIZE,
  Page,
  Pager,
  Scroller,
  SearchField,
  SelectField,
  StateLabel,
  StateMark,
} from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { Steps } from '../overview/steps.tsx';
import { consumedBy, type MeterRow } from '../periods/meters.tsx';
import { CellDialog } from './cell.tsx';

/** The unit is in the row's heading, unless the months differ in it. */
function cellText({ quantity: value, unit, state }: MeterRow, rowUnit: string | undefined): string {
  if (value === null || state === 'failed' || state === 'pending') return words(state);
  return measure(value, rowUnit ? null : unit);
}

function Row({
  row,
  periods,
  onOpen,
}: {
  row: CoverageGrid['meters'][number];
  periods: string[];
  onOpen(period: string): void;
}): ReactNode {
  const units = new Set(row.cells.flatMap((cell) => cell?.unit ?? []));
  const [unit] = units.size === 1 ? units : [];
  const about = [row.meter.includes(row.site) ? '' : row.site, activityLabel(row.activity), unitName(unit ?? null)];
  return (
    <tr>
      <th scope="row">
        {row.meter}
        <small>{about.filter(Boolean).join(' · ')}</small>
      </th>
      {periods.map((period, index) => {
        const cell = row.cells[index];
        if (!cell) {
          return (
            <td key={period}>
              <span className="unseen">Not in scope</span>
            </td>
          );
        }
        const name = `${row.meter}, ${periodName(period)}: ${cell.state}${cell.consumed.length > 0 ? `, ${consumedBy(cell)}` : ''}`;
        return (
          <td key={period}>
            <button type="button" className={cell.state} title={name} onClick={() => onOpen(period)}>
              <span className="unseen">{name}</span>
              <StateMark state={cell.state} />
              <span aria-hidden="true">{cellText(cell, unit)}</span>
            </button>
          </td>
        );
      })}
    </tr>
  );
}

function Grid({ periods, meters, onOpen }: CoverageGrid & { onOpen(meter: string, period: string): void }): ReactNode {
  const table = useRef<HTMLTableElement>(null);
  // The last month is the one being closed, so a narrow screen starts there.
  useEffect(() => {
    table.current?.parentElement?.scrollTo({ left: table.current.offsetWidth });
  }, []);
  return (
    <Scroller label="Meters by months">
      <table className="coverage" ref={table}>
        <thead>
          <tr>
            <th scope="col">Meter</th>
            {periods.map((period) => (
              <th key={period} scope="col">
                <Link to={paths.period(period)}>
                  {shortMonth(period)} {period.slice(0, 4)}
                </Link>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {meters.map((row) => (
            <Row key={row.meter} row={row} periods={periods} onOpen={(period) => onOpen(row.meter, period)} />
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

export function Coverage(): ReactNode {
  const [{ to, search, state = '', offset, meter, month }, set] = useFilters();
  const query = useGet('/coverage', { to, search, state, offset, limit: PAGE_SIZE }, { keep: true });
  const last = query.data?.periods.at(-1);
  const during = last ? ` in ${periodName(last)}` : '';
  const states = ['unsettled', ...METER_STATES].map((each) => [each, `${words(each)}${during}`] as const);
  const empty =
    search || state ? (
      <Empty icon="grid" title="No meter matches" />
    ) : (
      <Empty icon="grid" title="No meter is in scope in these months">
        An owner adds sites and meters in Settings.
      </Empty>
    );
  return (
    <Page
      title="Coverage"
      description="Latest available data. Open a cell to see its records, or to fill a gap."
      actions={
        <>
          <SearchField label="Meter, site or account" value={search} onSearch={(text) => set({ search: text })} />
          <SelectField
            bare
            label="State"
            value={state}
            options={[['', 'All meters'], ...states]}
            onChange={({ target }) => set({ state: target.value })}
          />
          {last && <Steps unit="month" to={(steps) => paths.coverage({ to: addMonths(last, steps), search, state })} />}
        </>
      }
    >
      <ul className="legend" aria-label="What the marks mean">
        {METER_STATES.map((each) => (
          <li key={each} title={meaningOf(each)}>
            <StateLabel state={each} />
          </li>
        ))}
        <li>Blank: not in scope</li>
      </ul>
      <Card flush>
        <Loaded query={query}>
          {(grid) => (
            <>
              {grid.meters.length > 0 ? (
                <Grid {...grid} onOpen={(meter, month) => set({ meter, month, offset })} />
              ) : (
                empty
              )}
              <Pager page={grid.page} offset={offset} onChange={(next) => set({ offset: next })} />
            </>
          )}
        </Loaded>
      </Card>
      {meter && month && (
        <CellDialog name={meter} period={month} onClose={() => set({ meter: null, month: null, offset })} />
      )}
    </Page>
  );
}
