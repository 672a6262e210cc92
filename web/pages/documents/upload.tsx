import { type ReactNode, useState } from 'react';
import { fileTooLarge, LIMITS, megabytes, tooManyFiles } from '../../../domain/shared/limits.ts';
import { Refusal } from '../../../domain/shared/refusal.ts';
import type { ImportResult } from '../../../queries/documents.ts';
import { api } from '../../api.ts';
import { counted } from '../../format.ts';
import { Button, Card, ErrorNotice, FileDrop, LinkButton, Notice, Pager } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useAction } from '../../queries.ts';
import './documents.css';
import { type Listed, OUTCOMES } from './outcome.tsx';
import { DocumentTable } from './table.tsx';

const SHOWN = 10;
const ORDER = Object.keys(OUTCOMES) as Listed['outcome'][];

/** The server would refuse these too, but only after they had been sent. */
function refuseExcess(files: readonly File[]): void {
  const large = files.find(({ size }) => size > LIMITS.fileBytes);
  if (large) throw new Refusal('too-large', fileTooLarge(large.name));
  if (files.length > LIMITS.files) throw new Refusal('too-large', tooManyFiles());
  if (files.length === 0) throw new Refusal('invalid', 'There were no files in what was dropped.');
}

function Outcomes({ result, onClose }: { result: ImportResult; onClose(): void }): ReactNode {
  const [offset, setOffset] = useState(0);
  const groups = ORDER.map((outcome) => result.documents.filter((each) => each.outcome === outcome));
  const documents = groups.flat();
  const counts = groups.flatMap(([first, ...rest]) =>
    first ? `${(rest.length + 1).toLocaleString('en')} ${OUTCOMES[first.outcome][3]}` : [],
  );
  return (
    <Card
      flush
      title={`${counted(documents.length, 'file')} imported`}
      description={counts.join(' · ')}
      actions={
        <>
          {result.openItems > 0 && (
            <LinkButton variant="primary" to={paths.review()}>
              Review {counted(result.openItems, 'open item')}
            </LinkButton>
          )}
          <Button onClick={onClose}>Dismiss</Button>
        </>
      }
    >
      {documents[0]?.outcome === 'failed' && (
        <Notice tone="warning">
          Nothing from a failed file counts. Import a mended copy, then withdraw the failed one so that it is no longer
          a gap.
        </Notice>
      )}
      {result.mismatches.length > 0 && (
        <Notice tone="bad" title="The figures do not reconcile with the records">
          {result.mismatches.join('\n')}
        </Notice>
      )}
      <DocumentTable label="Imported files" documents={documents.slice(offset, offset + SHOWN)} />
      <Pager
        page={{ total: documents.length, next: offset + SHOWN < documents.length ? offset + SHOWN : null }}
        offset={offset}
        limit={SHOWN}
        onChange={setOffset}
      />
    </Card>
  );
}

/** A drop zone, then the progress of the import, then each file's outcome. */
export function Upload(): ReactNode {
  const [progress, setProgress] = useState<{ text: string; fraction?: number }>({ text: '' });
  const upload = useAction(async (dropped: Promise<File[]>) => {
    setProgress({ text: 'Listing the files' });
    const files = await dropped;
    refuseExcess(files);
    return api.upload('/imports', files, {}, (text, fraction) =>
      setProgress({ text: fraction === undefined ? text : `Sending ${counted(files.length, 'file')}`, fraction }),
    );
  });
  const [, done, all] = /(\d+) of (\d+)/.exec(progress.text) ?? [];
  return (
    <>
      {upload.isPending ? (
        <div className="drop importing" role="status" aria-busy="true">
          <div>
            <strong>{progress.text}…</strong>
            <p className="muted">Once the files are sent, the import goes on even if you leave this page.</p>
          </div>
          <progress aria-label="Import" value={progress.fraction ?? (done ? Number(done) / Number(all) : undefined)} />
        </div>
      ) : (
        <FileDrop onFiles={upload.mutate}>
          Bills, exports and meter files, up to {megabytes(LIMITS.fileBytes)} each. Sending a file twice changes
          nothing.
        </FileDrop>
      )}
      <ErrorNotice error={upload.error} />
      {upload.data && <Outcomes result={upload.data} onClose={upload.reset} />}
    </>
  );
}
