import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { placeOf, sourceKindSchema } from '../../../domain/sources/connections.ts';
import type { Sources, SyncResult } from '../../../queries/sources.ts';
import { api } from '../../api.ts';
import { counted, listed } from '../../format.ts';
import {
  Badge,
  Button,
  Card,
  Empty,
  ErrorNotice,
  Facts,
  FormButton,
  Loaded,
  Notice,
  Page,
  Table,
  When,
} from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useAction, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { OutcomeBadge } from '../documents/outcome.tsx';
import { RemoveButton } from './connection-parts.tsx';
import { KeptFilesCard, RemovedFiles } from './removals.tsx';
import { KINDS, SourceButton } from './source-forms.tsx';

type Source = Sources['sources'][number];

const MOST_SHOWN = 100;

function State({ syncing, lastSync }: Source): ReactNode {
  if (syncing) return <Badge tone="info">Syncing</Badge>;
  if (!lastSync) return <Badge>Never synced</Badge>;
  return lastSync.failure ? <Badge tone="bad">Failed</Badge> : <Badge tone="good">Synced</Badge>;
}

function SourceCard({ source, busy, onSync }: { source: Source; busy: boolean; onSync(): void }): ReactNode {
  const { name, kind, settings, files, lastSync: last } = source;
  const [maySync, mayAccept, mayChange] = [useMay('upload'), useMay('review'), useMay('administer')];
  const accept =
    mayAccept && last?.withheld ? (
      <FormButton
        small
        label="Accept the removals"
        title={`Accept the removals in ${name}`}
        description="Do this only if the files were taken away on purpose. Each then raises a warning, and keeps counting until it is withdrawn."
        submit="Accept and sync"
        onSubmit={() => api.post('/syncs', { source: name, acceptRemovals: true })}
      />
    ) : undefined;
  const actions = (
    <>
      {maySync && (
        <Button small icon="refresh" disabled={busy} onClick={onSync}>
          Sync
        </Button>
      )}
      {mayChange && settings && <SourceButton kind={kind} source={{ name, settings }} />}
      {mayChange && (
        <RemoveButton
          list="sources"
          name={name}
          effect="Nothing more is fetched from it. Its documents keep counting."
        />
      )}
    </>
  );
  return (
    <Card title={name} description={KINDS[kind].label} actions={actions}>
      {last?.failure && (
        <Notice tone="bad" title="The last sync failed" actions={accept}>
          {last.failure}.
        </Notice>
      )}
      <Facts
        facts={{
          State: <State {...source} />,
          Place: settings && placeOf(settings),
          'Only from': settings && 'senders' in settings && listed(settings.senders, 10),
          Files: files.toLocaleString('en'),
          'Last sync': last && <When at={last.at} />,
          Found:
            last &&
            (!last.failure || last.taken > 0) &&
            `${last.taken} new or changed, ${last.renamed} renamed, ${last.removed} removed`,
          'Empty or still being written': last?.waiting.length ? listed(last.waiting, 10) : null,
          'Left out': last?.leftOut.length ? listed(last.leftOut, 10) : null,
        }}
      />
    </Card>
  );
}

function Fetched({ documents }: SyncResult): ReactNode {
  const troubled = documents.filter(({ problems }) => problems.length > 0);
  const shown = [...troubled, ...documents.filter(({ problems }) => problems.length === 0)].slice(0, MOST_SHOWN);
  const part =
    documents.length > MOST_SHOWN ? `The first ${MOST_SHOWN} are shown, those with problems first.` : undefined;
  return (
    <Card flush title={`Fetched ${counted(documents.length, 'document')}`} description={part}>
      <Table
        label="Fetched documents"
        rows={shown}
        rowKey={(_, index) => index}
        columns={[
          {
            header: 'Document',
            cell: ({ name, sha256, problems: [problem] }) => (
              <>
                <Link to={paths.document(sha256)}>{name}</Link>
                {problem && <p className="muted">{problem.message}</p>}
              </>
            ),
          },
          { header: 'Source', secondary: true, cell: ({ source }) => source },
          {
            header: 'Outcome',
            cell: ({ outcome }) => <OutcomeBadge outcome={outcome} />,
          },
        ]}
      />
    </Card>
  );
}

function SourceList(): ReactNode {
  const [progress, setProgress] = useState('');
  const sync = useAction((source: string | undefined) => api.post('/syncs', { source }, setProgress));
  const query = useGet(
    '/sources',
    {},
    { refetchInterval: ({ state }) => (state.data?.sources.some(({ syncing }) => syncing) ? 2000 : false) },
  );
  const [maySync, mayAdd] = [useMay('upload'), useMay('administer')];
  const start = (source?: string): void => {
    setProgress('Starting');
    sync.mutate(source);
  };
  const actions = (
    <>
      {mayAdd && sourceKindSchema.options.map((kind) => <SourceButton key={kind} kind={kind} />)}
      {maySync && Boolean(query.data?.sources.length) && (
        <Button variant="primary" icon="refresh" busy={sync.isPending} onClick={() => start()}>
          Sync all
        </Button>
      )}
    </>
  );
  return (
    <Page
      title="Sources"
      description="Where files are fetched from. The scheduled close syncs them all."
      actions={actions}
    >
      {sync.isPending && (
        <div role="status">
          <Notice>{progress}…</Notice>
        </div>
      )}
      <ErrorNotice error={sync.error} />
      <RemovedFiles />
      <Loaded query={query}>
        {({ sources }) =>
          sources.length === 0 ? (
            <Card>
              <Empty icon="plug" title="No sources yet">
                An admin can add a mailbox, a folder or a SharePoint library, and new files there are then fetched for
                you.
              </Empty>
            </Card>
          ) : (
            sources.map((source) => (
              <SourceCard key={source.name} source={source} busy={sync.isPending} onSync={() => start(source.name)} />
            ))
          )
        }
      </Loaded>
      {sync.data && sync.data.documents.length > 0 && <Fetched {...sync.data} />}
      <KeptFilesCard />
    </Page>
  );
}

export function SourcesPage(): ReactNode {
  if (useMay('read-evidence', 'all-sites')) return <SourceList />;
  return (
    <Page title="Sources" description="With access to only some sites, you see just the removed files of those sites.">
      <RemovedFiles />
      <KeptFilesCard />
    </Page>
  );
}
