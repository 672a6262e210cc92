import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Checks } from '../../../api/routes/export-files.ts';
import type { DocumentDetail } from '../../../queries/documents.ts';
import { apiUrl } from '../../api.ts';
import { words } from '../../format.ts';
import { Card, DownloadButton, Loaded, Pager, Table } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { Categories, Comparison, SetAside, Steps } from '../review/contracts/checks.tsx';

const SHOWN = 20;

function Differences({ document }: { document: string }): ReactNode {
  const [{ differences: offset }, set] = useFilters();
  const query = useGet(`/documents/${document}/diff`, { offset, limit: SHOWN }, { keep: true });
  return (
    <Loaded query={query}>
      {({ previous, counts, partial, differences, page }) => (
        <Card
          flush
          title={`Against ${previous}`}
          description={
            Object.entries(counts)
              .map(([name, count]) => `${count} ${name}`)
              .join(', ') + (partial ? ', among its first records' : '')
          }
        >
          {differences.length > 0 && (
            <Table
              label="Differences by key"
              rows={differences}
              rowKey={(_, index) => index}
              columns={[
                { header: 'Change', cell: ({ change }) => words(change) },
                { header: 'Key', cell: ({ key }) => key },
                { header: 'Before', numeric: true, cell: ({ before }) => before },
                { header: 'After', numeric: true, cell: ({ after }) => after },
              ]}
            />
          )}
          <Pager page={page} offset={offset} limit={SHOWN} onChange={(next) => set({ differences: next })} />
        </Card>
      )}
    </Loaded>
  );
}

function CheckedFile({ sha256, checks, controls, previous, categories }: Checks): ReactNode {
  if (!checks) return null;
  const under =
    checks.version === null ? (
      'Under a proposed contract.'
    ) : (
      <>
        Under version {checks.version} of <Link to={paths.contract(checks.contract)}>{checks.contract}</Link>.
      </>
    );
  return (
    <>
      <Card
        title="Checks"
        description={under}
        actions={<DownloadButton href={apiUrl(`/documents/${sha256}/sql`)}>Steps as SQL</DownloadButton>}
      >
        <Comparison file={{ checks, controls }} previous={previous} />
        <Categories changes={categories} />
        <SetAside {...checks} />
        <Steps steps={checks.steps} />
      </Card>
      {previous && <Differences document={sha256} />}
    </>
  );
}

export function ExportPanel({ document: { sha256, reader } }: { document: DocumentDetail }): ReactNode {
  const enabled = useMay('read-evidence', 'all-sites') && /^(contract|proposal)\b/.test(reader);
  const query = useGet(`/documents/${sha256}/checks`, {}, { enabled });
  // A table that failed before any step ran has no checks.
  return query.data && <CheckedFile {...query.data} />;
}
