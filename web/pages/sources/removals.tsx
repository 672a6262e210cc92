import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RemovedFile } from '../../../queries/sources.ts';
import { api } from '../../api.ts';
import { counted } from '../../format.ts';
import { Card, FormButton, Loaded, PAGE_SIZE, Pager, ReasonField, Table, When } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';

export function AnswerButtons({ files, all }: { files: readonly RemovedFile[]; all?: boolean }): ReactNode {
  const what = all ? counted(files.length, 'file') : files[0]?.name;
  const records = counted(
    files.reduce((total, { recordCount }) => total + recordCount, 0),
    'record',
  );
  const removals = files.map(({ id }) => id);
  return (
    <>
      <FormButton
        small
        label={all ? `Keep these ${files.length}` : 'Keep'}
        title={`Keep ${what}`}
        description={`No figure changes, and the warning is cleared. This concerns ${records}.`}
        submit="Keep"
        done="Kept."
        onSubmit={({ reason }) => api.post('/removals/answers', { removals, choice: 'keep', reason })}
      >
        <ReasonField />
      </FormButton>
      <FormButton
        small
        label={all ? `Withdraw these ${files.length}` : 'Withdraw'}
        title={`Withdraw ${what}`}
        description={`This stops ${records} from counting. Approved versions stay as they are, and it can be undone in Review.`}
        submit="Withdraw"
        danger
        done="Withdrawn."
        onSubmit={({ reason }) => api.post('/removals/answers', { removals, choice: 'withdraw', reason })}
      >
        <ReasonField />
      </FormButton>
    </>
  );
}

export function RemovedFiles(): ReactNode {
  const [{ offset }, setFilters] = useFilters();
  const query = useGet('/removals', { offset, limit: PAGE_SIZE }, { keep: true });
  const mayAnswer = useMay('review');
  return (
    <Loaded query={query}>
      {({ removals, page }) =>
        page.total > 0 && (
          <Card
            flush
            title="Removed files"
            description="These have left their source. Nothing changes until someone withdraws or keeps them."
            actions={mayAnswer && removals.length > 1 && <AnswerButtons all files={removals} />}
          >
            <Table
              label="Removed files"
              rows={removals}
              rowKey={({ id }) => id}
              columns={[
                {
                  header: 'File',
                  cell: ({ name, document, message }) => (
                    <>
                      <Link to={paths.document(document)}>{name}</Link>
                      <p className="muted">{message}</p>
                    </>
                  ),
                },
                { header: 'Records', numeric: true, secondary: true, cell: ({ recordCount }) => recordCount },
                { header: 'Noticed', secondary: true, cell: ({ at }) => <When at={at} /> },
                mayAnswer && { header: 'Answer', actions: true, cell: (file) => <AnswerButtons files={[file]} /> },
              ]}
            />
            <Pager page={page} offset={offset} onChange={(next) => setFilters({ offset: next })} />
          </Card>
        )
      }
    </Loaded>
  );
}

export function KeptFilesCard(): ReactNode {
  const [{ kept: offset }, setFilters] = useFilters();
  const query = useGet('/removals/kept', { offset, limit: PAGE_SIZE }, { keep: true });
  return (
    <Loaded query={query}>
      {({ kept, page }) =>
        page.total > 0 && (
          <Card flush title="Removed and kept">
            <Table
              label="Removed files that were kept"
              rows={kept}
              rowKey={({ id }) => id}
              columns={[
                { header: 'File', cell: ({ name, document }) => <Link to={paths.document(document)}>{name}</Link> },
                { header: 'Source', secondary: true, cell: ({ source }) => source },
                { header: 'Reason', cell: ({ reason }) => reason },
                { header: 'Kept by', secondary: true, cell: ({ by }) => by.name },
                { header: 'When', secondary: true, cell: ({ at }) => <When at={at} /> },
              ]}
            />
            <Pager page={page} offset={offset} onChange={(next) => setFilters({ kept: next })} />
          </Card>
        )
      }
    </Loaded>
  );
}
