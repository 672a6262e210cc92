import type { ReactNode } from 'react';
import type { Totals } from '../../../domain/emissions/totals.ts';
import { BASIS_NAMES } from '../../../domain/shared/terms.ts';
import type { Report } from '../../../queries/report.ts';
import { apiUrl } from '../../api.ts';
import { capitalised, fixed, kilograms, quantity } from '../../format.ts';
import { Card, DownloadButton, Facts, Icon } from '../../kit/index.ts';
import { useMay } from '../../session.ts';

/** What the market-based figure rests on, and what belongs to no scope. */
export function Apart({ marketBasis, outsideScopes: { biogenicScope1, biogenicScope2, nonKyoto } }: Totals): ReactNode {
  const bases = marketBasis.map((each) => [
    capitalised(BASIS_NAMES[each.basis]),
    `${quantity(each.quantity, 'kWh')}, ${kilograms(each.kgCo2e)}`,
  ]);
  return (
    <div className="columns">
      {bases.length > 0 && (
        <Card title="Market-based Scope 2 rests on">
          <Facts facts={Object.fromEntries(bases)} />
        </Card>
      )}
      {(biogenicScope1 || biogenicScope2 || nonKyoto) && (
        <Card title="Outside the scopes" description="Reported apart, and in no total.">
          <Facts
            facts={{
              'Biogenic CO₂, Scope 1': biogenicScope1 && `${fixed(biogenicScope1, 1)} kg`,
              'Biogenic CO₂, Scope 2': biogenicScope2 && `${fixed(biogenicScope2, 1)} kg`,
              'Gases outside the Kyoto set': nonKyoto && kilograms(nonKyoto),
            }}
          />
        </Card>
      )}
    </div>
  );
}

export const PackButton = ({ subject, version }: { subject: string; version: number }): ReactNode =>
  useMay('read-evidence', 'all-sites') && (
    <DownloadButton href={apiUrl(`/packs/${subject}`, { version })}>Audit pack of version {version}</DownloadButton>
  );

/** The report is of the last approved version, or of the latest data until there is one. */
export const BoardButton = ({ period }: { period: string }): ReactNode =>
  useMay('read-figures', 'all-sites') && (
    <a className="button" href={apiUrl(`/periods/${period}/board-report.html`)} target="_blank" rel="noreferrer">
      <Icon name="document" />
      Board report
    </a>
  );

export const TakeAway = ({ report: { period, version, approval } }: { report: Report }): ReactNode => (
  <div className="row no-print">
    {approval && <PackButton subject={period} version={approval.version} />}
    <DownloadButton href={apiUrl('/facts/facts.xlsx', { period, version })}>
      {version ? `Version ${version}` : 'Latest data'} as a workbook
    </DownloadButton>
  </div>
);
