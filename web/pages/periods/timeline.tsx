import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { byText } from '../../../domain/shared/collections.ts';
import type { Decisions } from '../../../queries/items.ts';
import type { Timeline } from '../../../queries/periods.ts';
import { words } from '../../format.ts';
import { Card, ErrorNotice, Loaded, When } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useGet } from '../../queries.ts';

const DECISIONS_SHOWN = 20;

type Happening = Pick<Timeline['events'][number], 'text' | 'by' | 'at' | 'reason'> & {
  version?: number | null;
  about?: string;
};

const happeningsOf = ({ choice, question, by, at, reason, undone }: Decisions['decisions'][number]): Happening[] => [
  { text: `Decided: ${words(choice).toLowerCase()}`, about: question, by, at, reason },
  ...(undone ? [{ text: 'Undid a decision', about: question, ...undone }] : []),
];

/** Newest first. */
export function Happenings({ all, linkTo }: { all: Happening[]; linkTo(version: number): string }): ReactNode {
  if (all.length === 0) return <p className="muted">Nobody has decided or signed anything here yet.</p>;
  return (
    <ol className="timeline">
      {[...all]
        .sort(byText(({ at }) => at))
        .reverse()
        .map(({ text, about, by, at, reason, version }) => (
          <li key={at + text + about} className={version ? 'sealed' : undefined}>
            <strong>{version ? <Link to={linkTo(version)}>{text}</Link> : text}</strong>{' '}
            <small>
              {by && `${by.name}, `}
              <When at={at} />
            </small>
            {about && <p className="muted">{about}</p>}
            {reason && <q>{reason}</q>}
          </li>
        ))}
    </ol>
  );
}

/** The steps of the close, and the decisions about the month's records. */
export function History({ query, period }: { query: UseQueryResult<Timeline>; period: string }): ReactNode {
  const decided = useGet('/decisions', { period, limit: DECISIONS_SHOWN });
  const { decisions = [], page } = decided.data ?? {};
  return (
    <Card title="Timeline" description={page?.next && `With the last ${DECISIONS_SHOWN} of ${page.total} decisions.`}>
      <ErrorNotice error={decided.error} />
      <Loaded query={query}>
        {({ events }) => (
          <Happenings
            all={[...decisions.flatMap(happeningsOf), ...events]}
            linkTo={(version) => paths.period(period, { version })}
          />
        )}
      </Loaded>
    </Card>
  );
}
