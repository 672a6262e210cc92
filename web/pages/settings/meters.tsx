import { type ReactNode, useState } from 'react';
import type { Meter } from '../../../domain/meters/meter.ts';
import { whoseInWords } from '../../../domain/meters/share.ts';
import { api, apiUrl } from '../../api.ts';
import { activityLabel, counted, dayName, listed } from '../../format.ts';
import {
  Button,
  Card,
  DownloadButton,
  Empty,
  ErrorNotice,
  FileButton,
  Loaded,
  Notice,
  PAGE_SIZE,
  Pager,
  SearchField,
  Table,
} from '../../kit/index.ts';
import { useAction, useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { MeterDialog } from './meter-form.tsx';
import { RenameButton } from './renaming.tsx';
import { SiteList } from './sites.tsx';

export const MeterList = (): ReactNode => (
  <>
    <Meters />
    <SiteList />
  </>
);

function Meters(): ReactNode {
  const [{ search, offset }, set] = useFilters();
  const query = useGet('/meters', { search, offset, limit: PAGE_SIZE }, { keep: true });
  const owns = useMay('own', 'all-sites');
  const [editing, setEditing] = useState<{ meter?: Meter }>();
  const upload = useAction((files: File[]) => api.upload('/meters/import', files));
  const actions = (
    <>
      <SearchField label="Search meters" value={search} onSearch={(text) => set({ search: text })} />
      {owns && (
        <>
          <DownloadButton href={apiUrl('/blank-tables/scope')}>Template</DownloadButton>
          <FileButton icon="upload" busy={upload.isPending} onFiles={upload.mutate}>
            Upload a list
          </FileButton>
          <Button variant="primary" icon="plus" onClick={() => setEditing({})}>
            Add a meter
          </Button>
        </>
      )}
    </>
  );
  const empty = (
    <Empty icon="plug" title={search ? 'No meter matches' : 'No meters yet'}>
      {!search && 'Type them in, fill in the template, or upload the first bills and add each meter from its bill.'}
    </Empty>
  );
  return (
    <Card
      flush
      title="Sites and meters"
      description="Each month expects data from every meter in scope."
      actions={actions}
    >
      <ErrorNotice error={upload.error} />
      {upload.data?.notes && <Notice tone="warning">{upload.data.notes.join(' ')}</Notice>}
      {upload.data && (
        <Notice tone="good">
          {counted(upload.data.added, 'meter')} added, {upload.data.changed} changed. {upload.data.changes?.join(' ')}
        </Notice>
      )}
      <Loaded query={query}>
        {({ meters, page }) => (
          <>
            <Table<Meter>
              label="Meters"
              rows={meters}
              rowKey={({ meter }) => meter}
              empty={empty}
              columns={[
                {
                  header: 'Site',
                  cell: (meter) => (
                    <>
                      {meter.site}
                      <small>{whoseInWords(meter)}</small>
                    </>
                  ),
                },
                {
                  header: 'Meter',
                  cell: ({ meter, formerNames = [], mergedNames = [] }) => {
                    const former = [...formerNames, ...mergedNames].filter((name) => name !== meter);
                    return (
                      <>
                        {meter}
                        {former.length > 0 && <small>Formerly {listed(former)}</small>}
                      </>
                    );
                  },
                },
                { header: 'Activity', cell: ({ activity }) => activityLabel(activity) },
                { header: 'Region', secondary: true, cell: ({ region }) => region },
                {
                  header: 'In scope',
                  secondary: true,
                  cell: ({ from, to }) => (to ? `${dayName(from)} to ${dayName(to)}` : `From ${dayName(from)}`),
                },
                { header: 'Owner', secondary: true, cell: ({ owner }) => owner },
                owns && {
                  header: 'Actions',
                  actions: true,
                  cell: (meter) => (
                    <>
                      <Button small aria-label={`Change ${meter.meter}`} onClick={() => setEditing({ meter })}>
                        Change
                      </Button>
                      <RenameButton meter={meter} />
                    </>
                  ),
                },
              ]}
            />
            <Pager page={page} offset={offset} onChange={(next) => set({ offset: next })} />
          </>
        )}
      </Loaded>
      {editing && <MeterDialog meter={editing.meter} onClose={() => setEditing(undefined)} />}
    </Card>
  );
}
