import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ImportResult } from '../../../queries/documents.ts';
import { counted } from '../../format.ts';
import { Notice } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { STILL_SET_ASIDE } from './outcome.tsx';

const MOST_NAMED = 5;

/** What became of an upload, in brief: the files that gave no records are named, with the reason. */
export function ImportOutcomes({ documents }: ImportResult): ReactNode {
  const unread = documents.filter(({ outcome }) => outcome !== 'parsed');
  const read = documents.length - unread.length;
  return (
    <>
      {read > 0 && <Notice tone="good">{`${counted(read, 'file')} read.`}</Notice>}
      {unread.slice(0, MOST_NAMED).map(({ name, sha256, outcome, setAside, problems }) => (
        <Notice key={name + sha256} tone={outcome === 'failed' ? 'bad' : 'warning'}>
          <Link to={paths.document(sha256)}>{name}</Link>
          {outcome === 'repeat' && (setAside ? `. ${STILL_SET_ASIDE}` : ' had already arrived, so nothing changed.')}
          {outcome === 'needs-review' && ' waits for a reviewer to confirm how it is read.'}
          {(outcome === 'failed' || outcome === 'skipped') && ` was not counted. ${problems[0]?.message ?? ''}`}
        </Notice>
      ))}
      {unread.length > MOST_NAMED && (
        <Link to="/documents">See the other {unread.length - MOST_NAMED} in Documents</Link>
      )}
    </>
  );
}
