import type { ReactNode } from 'react';
import type { Totals } from '../../../domain/emissions/totals.ts';
import { BASIS_NAMES } from '../../../domain/shared/terms.ts';
import type { Report } from '../../../queries/report.ts';
import { apiUrl } from '../../api.ts';
import { capitalised, fixed, kilograms, quantity } from '../../format.ts';
import { Card, DownloadButton, Facts } from '../../kit/index.ts';
import { useMay } from '../../session.ts';

/** What the market-based figure rests on, and what belongs to no scope. */
export function Apart({ marketBasis, outsideScopes: { biogenicCo2, nonKyoto } }: Totals): ReactNode {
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
      {(biogenicCo2 || nonKyoto) && (
        <Card title="Outside the scopes" description="Reported apart, and in no total.">
          <Facts
            facts={{
              'Biogenic CO₂': biogenicCo2 && `${fixed(biogenicCo2, 1)} kg`,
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

export const TakeAway = ({ report: { period, version, approval } }: { report: Report }): ReactNode => (
  <div className="row no-print">
    {approval && <PackButton subject={period} version={approval.version} />}
    <DownloadButton href={apiUrl('/facts/facts.xlsx', { period, version })}>
      {version ? `Version ${version}` : 'Latest data'} as a workbook
    </DownloadButton>
  </div>
);
