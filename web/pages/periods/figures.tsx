import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { headlinesOf, totalEmissions } from '../../../domain/emissions/headline.ts';
import type { Totals } from '../../../domain/emissions/totals.ts';
import { inFullInWords } from '../../../domain/inventory/entities.ts';
import { sumKnown, times } from '../../../domain/shared/decimal.ts';
import { asKnown } from '../../../domain/shared/precision.ts';
import type { Report } from '../../../queries/report.ts';
import { activityLabel, quantity, UNKNOWN } from '../../format.ts';
import { Card, Stat, Table } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters } from '../../queries.ts';

/** Scope 1 plus location-based Scope 2, of the emissions or of a part of them. */
export const bothScopes = ({ scope1, scope2Location }: Omit<Report['emissions'], 'scope2Market'>): string | null =>
  sumKnown([scope1, scope2Location]);

const inTonnes = (kg: string | null): string | null => kg && times(kg, '0.001');

function Tonnes(props: { label: string; text: string | null; notes: (string | false)[] }): ReactNode {
  const [, about, figure] = /^(about )?(\S+)/.exec(props.text ?? UNKNOWN) ?? [];
  const value = (
    <>
      {about && <span>{about}</span>}
      {figure}
    </>
  );
  return (
    <Stat label={props.label} value={value} unit={props.text ? 't CO₂e' : undefined}>
      {props.notes.map((note) => note && <div key={note}>{note}</div>)}
    </Stat>
  );
}

export const InFull = ({ entities }: { entities: string[] }): ReactNode =>
  entities.length > 0 && <p className="muted">{inFullInWords(entities)}</p>;

export function Headlines({ report }: { report: Totals }): ReactNode {
  const [total, unsure] = [
    inTonnes(totalEmissions(report)),
    [report.provisional, report.estimated].map(bothScopes).map(inTonnes),
  ];
  const short = report.totals.some(({ uncalculated }) => uncalculated !== null);
  return (
    <>
      <div className="stats">
        <Tonnes
          label="Total"
          text={total ? asKnown(total, unsure) : null}
          notes={['Scope 1 and location-based Scope 2', short && 'Leaves out quantities that have no factor']}
        />
        {headlinesOf(report).map(({ key, name, tonnes, notes }) => (
          <Tonnes key={key} label={name} text={tonnes} notes={notes} />
        ))}
      </div>
      <InFull entities={report.heldInPart} />
    </>
  );
}

export function Consumption({ report }: { report: Report }): ReactNode {
  const [{ site }] = useFilters();
  const { period, version, totals, fedIn } = report;
  if (totals.length === 0) return null;
  const exported = fedIn.map((each) => quantity(each.quantity, each.unit)).join(' and ');
  return (
    <Card title="Consumption" description={exported && `${exported} was fed to the grid, and is not netted.`} flush>
      <Table
        label="Consumption"
        rows={totals}
        rowKey={({ activity, unit }) => activity + unit}
        columns={[
          {
            header: 'Activity',
            cell: ({ activity }) => (
              <Link to={paths.period(period, { version, site, activity })}>{activityLabel(activity)}</Link>
            ),
          },
          { header: 'Coverage', secondary: true, cell: ({ coverage }) => coverage },
          {
            header: 'Quantity',
            numeric: true,
            cell: ({ quantity: whole, unit, estimated, uncalculated }) => (
              <>
                {quantity(whole, unit)}
                {estimated && estimated !== '0' && <small>{quantity(estimated, unit)} estimated</small>}
                {uncalculated && <small>{quantity(uncalculated, unit)} with no factor</small>}
              </>
            ),
          },
        ]}
      />
    </Card>
  );
}
