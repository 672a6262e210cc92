import type { ReactNode } from 'react';
import type { DocumentDetail } from '../../../queries/documents.ts';
import { counted } from '../../format.ts';
import { LinkButton, Notice } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { AnswerButtons } from './removals.tsx';

/** What a person should know about the sources before relying on a month's figures. */
export function SourceWarnings({ period }: { period: string }): ReactNode {
  const sources = useGet('/sources', {}, { enabled: useMay('read-evidence', 'all-sites') });
  const removals = useGet('/removals', { period, limit: 1 }, { enabled: useMay('read-evidence') });
  const failed = sources.data?.sources.filter(({ lastSync }) => lastSync?.failure) ?? [];
  const removed = removals.data?.page.total ?? 0;
  const link = (
    <LinkButton small to="/sources">
      See sources
    </LinkButton>
  );
  return (
    <>
      {failed.map(({ name, lastSync }) => (
        <Notice key={name} tone="warning" title={`The source ${name} failed at its last sync`} actions={link}>
          {lastSync?.failure}. Files may be missing.
        </Notice>
      ))}
      {removed > 0 && (
        <Notice tone="warning" title={`${counted(removed, 'removed file')} to withdraw or keep`} actions={link}>
          Records of this month come from files that have left their source. They still count.
        </Notice>
      )}
    </>
  );
}

export function RemovalWarning({ document }: { document: DocumentDetail }): ReactNode {
  const [file] = useGet('/removals', { document: document.sha256 }).data?.removals ?? [];
  const mayAnswer = useMay('review');
  return (
    file && (
      <Notice tone="warning" actions={mayAnswer && <AnswerButtons files={[file]} />}>
        {file.message}
      </Notice>
    )
  );
}
