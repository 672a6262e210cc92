import type { ReactNode } from 'react';
import { apiUrl } from '../../api.ts';
import { counted } from '../../format.ts';
import {
  Card,
  DownloadButton,
  Empty,
  Loaded,
  PAGE_SIZE,
  Page,
  Pager,
  SearchField,
  SelectField,
} from '../../kit/index.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { OpenImports } from './open-imports.tsx';
import { OUTCOMES } from './outcome.tsx';
import { DocumentTable } from './table.tsx';
import { Upload } from './upload.tsx';

const FILTERS = Object.entries(OUTCOMES).flatMap(([outcome, [name]]) =>
  outcome === 'repeat' ? [] : [[outcome, name] as const],
);

export function Documents(): ReactNode {
  const [{ outcome, search, offset }, setFilters] = useFilters();
  const query = useGet('/documents', { outcome, search, offset, limit: PAGE_SIZE }, { keep: true });
  const uploads = useMay('upload');
  return (
    <Page
      title="Documents"
      description="Every original is kept as it arrived, with what was made of it."
      actions={uploads && <DownloadButton href={apiUrl('/blank-tables/records')}>Template for readings</DownloadButton>}
    >
      {uploads && <Upload />}
      {uploads && <OpenImports />}
      <Card
        flush
        title={query.data ? counted(query.data.page.total, 'document') : 'Documents'}
        actions={
          <>
            <SelectField
              bare
              label="Outcome"
              value={outcome ?? ''}
              options={[['', 'Every outcome'], ...FILTERS]}
              onChange={({ target }) => setFilters({ outcome: target.value })}
            />
            <SearchField label="Search by name" value={search} onSearch={(text) => setFilters({ search: text })} />
          </>
        }
      >
        <Loaded query={query}>
          {({ documents, page }) => (
            <>
              <DocumentTable
                dated
                label="Documents"
                documents={documents}
                empty={<Empty icon="document" title={outcome || search ? 'No document matches' : 'No documents yet'} />}
              />
              <Pager page={page} offset={offset} onChange={(next) => setFilters({ offset: next })} />
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
