import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { periodOf } from '../../../domain/shared/days.ts';
import { capitalised, placeName } from '../../../domain/shared/wording.ts';
import type { DocumentDetail } from '../../../queries/documents.ts';
import { api, apiUrl } from '../../api.ts';
import { counted, fileSize, quantity, spanName, words } from '../../format.ts';
import {
  Button,
  Card,
  DownloadButton,
  Facts,
  FormButton,
  LinkButton,
  Loaded,
  Notice,
  Page,
  Pager,
  ReasonField,
  Table,
  When,
} from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { DecisionMade } from '../review/history.tsx';
import { RemovalWarning } from '../sources/warnings.tsx';
import { BillPanel } from './bill-panel.tsx';
import { ExportPanel } from './export-file.tsx';
import { Original } from './original/original.tsx';
import './documents.css';
import { type Listed, OUTCOMES, OutcomeBadge, problemsOf } from './outcome.tsx';

const RECORDS_SHOWN = 15;
const ARRIVALS_SHOWN = 10;
const TRAIL = [{ to: '/documents', label: 'Documents' }];

type Props = { document: DocumentDetail };

const TITLES: Record<DocumentDetail['outcome'], string> = {
  failed: 'It could not be read, so nothing in it counts',
  'needs-review': 'Nothing in it counts until a reviewer has looked',
  skipped: 'It was skipped',
  parsed: 'Notes from the reading',
};

function Standing({ document }: Props): ReactNode {
  const { outcome, setAside, decision, item } = document;
  const problems = problemsOf(document);
  if (setAside) {
    return (
      <Notice tone="neutral" title="It was set aside, so nothing in it counts">
        {decision && <DecisionMade decision={decision} />}
      </Notice>
    );
  }
  if (outcome === 'parsed' && problems.length === 0) return null;
  return (
    <Notice
      tone={outcome === 'parsed' ? 'info' : OUTCOMES[outcome][1]}
      title={TITLES[outcome]}
      actions={item && <LinkButton to={paths.review({ item })}>Open in review</LinkButton>}
    >
      {problems.join('\n')}
    </Notice>
  );
}

function Records({ document: { records, page, outcome }, chosen }: Props & { chosen?: number }): ReactNode {
  const [{ offset }, setFilters] = useFilters();
  if (page.total === 0) return null;
  return (
    <Card flush title={counted(page.total, outcome === 'needs-review' ? 'proposed record' : 'record')}>
      <Table
        label="Records"
        rows={records}
        rowKey={(_, index) => index}
        selected={({ id }) => id !== undefined && id === chosen}
        columns={[
          {
            header: 'Meter and days',
            cell: (record) => (
              <>
                {record.inScope && record.id ? (
                  <Link to={paths.trace(periodOf(record.end), record.inScope, { record: record.id })}>
                    {record.inScope}
                  </Link>
                ) : (
                  (record.meter ?? record.account ?? 'No meter is named')
                )}
                <small>{spanName(record)}</small>
              </>
            ),
          },
          {
            header: 'As written',
            numeric: true,
            cell: ({ original, quality, direction, item }) => (
              <>
                {quantity(original.quantity, original.unit, 20)}
                <small>
                  {[direction === 'fed-in' && 'Fed in', quality === 'estimated' && 'Estimated']
                    .filter(Boolean)
                    .join(', ')}{' '}
                  {item && <Link to={paths.review({ item })}>In review</Link>}
                </small>
              </>
            ),
          },
          {
            header: 'Place',
            actions: true,
            cell: ({ id, place: { path, sheet, ...place } }) =>
              id &&
              placeName(place) && (
                <Button small variant="quiet" onClick={() => setFilters({ record: id, offset })}>
                  {capitalised(placeName(place))}
                </Button>
              ),
          },
        ]}
      />
      <Pager
        page={page}
        offset={offset}
        limit={RECORDS_SHOWN}
        onChange={(next) => setFilters({ offset: next, record: null })}
      />
    </Card>
  );
}

const Details = ({ document }: Props): ReactNode => (
  <Card title="Details">
    <Facts
      facts={{
        Outcome: <OutcomeBadge outcome={document.outcome} setAside={document.setAside} />,
        Kind: document.kind !== 'unknown' && words(document.kind),
        Supplier: document.supplier,
        Invoice: document.invoice,
        Reader: <code>{document.reader}</code>,
        Size: fileSize(document.size),
        'SHA-256': <code>{document.sha256}</code>,
      }}
    />
  </Card>
);

const Arrivals = ({ document: { deliveries: arrivals } }: Props): ReactNode => (
  <Card
    flush
    title={arrivals.length === 1 ? 'Arrived once' : `Arrived ${arrivals.length} times`}
    description={arrivals.length > ARRIVALS_SHOWN && `The first ${ARRIVALS_SHOWN}.`}
  >
    <Table
      label="Arrivals"
      rows={arrivals.slice(0, ARRIVALS_SHOWN)}
      rowKey={(_, index) => index}
      columns={[
        {
          header: 'Arrival',
          cell: ({ name, at, sender, source, mail }) => (
            <>
              <span className="file-name">{name}</span>
              <small>
                <When at={at} /> · {sender.name} · {source}
                {mail && (
                  <>
                    {' · '}
                    <Link to={paths.document(mail)}>The mail</Link>
                  </>
                )}
              </small>
            </>
          ),
        },
        { header: 'Outcome then', cell: ({ outcome }) => <OutcomeBadge outcome={outcome as Listed['outcome']} /> },
      ]}
    />
  </Card>
);

const Withdraw = ({ document: { sha256, name, recordCount } }: Props): ReactNode => (
  <FormButton
    label="Withdraw"
    title="Withdraw this document"
    description={`${name} is kept, but ${recordCount > 0 ? `its ${counted(recordCount, 'record')} will no longer count` : 'will no longer be a gap'}. This can be undone.`}
    submit="Withdraw document"
    danger
    done="The document is withdrawn."
    onSubmit={(values) => api.post(`/documents/${sha256}/withdraw`, values)}
  >
    <ReasonField />
  </FormButton>
);

export function DocumentPage(): ReactNode {
  const { sha256 = '' } = useParams();
  const [{ record, offset }] = useFilters();
  const path = `/documents/${encodeURIComponent(sha256)}` as const;
  const query = useGet(path, { record, offset, limit: RECORDS_SHOWN }, { keep: true });
  const reviewer = useMay('review');
  const { data } = query;
  const actions = data && (
    <>
      <DownloadButton href={apiUrl(`${path}/original`)}>Download</DownloadButton>
      {reviewer && data.outcome !== 'skipped' && <Withdraw document={data} />}
    </>
  );
  return (
    <div className="document">
      <Page title={data?.name ?? 'Document'} trail={TRAIL} actions={actions}>
        <Loaded query={query}>
          {(document) => {
            const { chosen, records } = document;
            const shown = chosen ?? (records[0]?.place.page || records[0]?.place.text ? records[0] : undefined);
            return (
              <>
                <Standing document={document} />
                <div className="document-columns">
                  <Card
                    title="Original"
                    description={
                      shown && `${quantity(shown.original.quantity, shown.original.unit, 20)}, ${spanName(shown)}`
                    }
                  >
                    <Original
                      document={sha256}
                      label="The original"
                      place={shown?.place}
                      others={records.map(({ place }) => place)}
                    />
                  </Card>
                  <div className="stack">
                    <Records document={document} chosen={shown?.id} />
                    <Details document={document} />
                    <Arrivals document={document} />
                  </div>
                </div>
                <BillPanel document={document} />
                <ExportPanel document={document} />
                <RemovalWarning document={document} />
              </>
            );
          }}
        </Loaded>
      </Page>
    </div>
  );
}
