// The close of a quarter, a year or a disclosure: where it stands, its steps, and its timeline.
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { theSubject } from '../../../domain/close/range.ts';
import { EMISSIONS } from '../../../domain/emissions/headline.ts';
import { capitalised } from '../../../domain/shared/wording.ts';
import type { YearClose as Standing } from '../../../queries/year-close.ts';
import { api } from '../../api.ts';
import { fixed, listed, periodName } from '../../format.ts';
import { Card, Facts, Loaded, Notice } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useGet } from '../../queries.ts';
import { useMay, useSession } from '../../session.ts';
import { KnownSinceNotice } from '../audit/known-since.tsx';
import { OwnWorkNotice } from '../audit/own-work.tsx';
import { closeStatusOf, type Events } from '../periods/close-status.ts';
import { type Closing, SignOff, type Step, WATCH_MS } from '../periods/sign-off.tsx';
import { Signed } from '../periods/signatures.tsx';
import { Happenings } from '../periods/timeline.tsx';

const Statement = ({ year, step }: { year: Standing; step: Step }): ReactNode => (
  <>
    <Facts
      facts={{
        ...Object.fromEntries(EMISSIONS.map(([key, name]) => [`${name}, kg CO₂e`, fixed(year.emissions[key], 1)])),
        'Made of': year.months.map(({ period, version }) => `${periodName(period)} version ${version}`).join(', '),
        Submitted: year.submission && <Signed {...year.submission} />,
        'They wrote': year.submission?.reason,
        'The note on the earlier figures': step === 'submit' && year.earlierNote,
        Digest: <code>{year.digest}</code>,
      }}
    />
    {(step === 'submit' || step === 'approve') && <OwnWorkNotice subject={year.subject} />}
    {step === 'keep' && <KnownSinceNotice subject={year.subject} />}
  </>
);

function Banner({ year, events }: { year: Standing; events: Events }): ReactNode {
  const { subject, digest, version, status, moved, obstacles, submission, caution, restatement } = year;
  const obstacle = obstacles.length > 0 ? `${capitalised(listed(obstacles))}.` : undefined;
  const { tone, title, text, steps } = closeStatusOf({ ...year, obstacle }, events, useSession().timeZone);
  // It is made of its months' versions, so until one of them is revised there is nothing to revise it to.
  const unchanged = status === 'approved' && !moved;
  const closing: Closing = {
    name: theSubject(subject),
    digest,
    version,
    steps: unchanged ? [] : steps,
    obstacle,
    submittedByIds: submission ? [submission.by.id] : [],
    caution,
    note: restatement?.note,
    statement: (step) => <Statement year={year} step={step} />,
    send: (step, body) => api.post(`/years/${subject}/${step}`, body),
  };
  return (
    <Notice
      tone={status === 'approved' && obstacle ? 'warning' : tone}
      title={unchanged ? `Approved as version ${version}` : title}
      actions={<SignOff closing={closing} urgent={status !== 'approved'} />}
    >
      {unchanged ? obstacle : text}
      {year.sinceSubmission.map(({ period, from, to }) => (
        <div key={period}>
          <Link to={paths.changes(period, { from, to })}>What changed in {periodName(period)} since submission</Link>
        </div>
      ))}
    </Notice>
  );
}

/** A close is about all sites, so a user who has only some is shown none of it. */
export function YearClose({ year }: { year: string }): ReactNode {
  const enabled = useMay('read-figures', 'all-sites');
  // A disclosure is costly to work out, and the digest that is signed must stay that of the tables on screen.
  const refetchInterval = useMay('review') && !year.includes('@') && WATCH_MS;
  const query = useGet(`/years/${year}/close`, {}, { enabled, refetchInterval });
  const timeline = useGet(`/years/${year}/timeline`, {}, { enabled });
  return (
    enabled && <Loaded query={query}>{(close) => <Banner year={close} events={timeline.data?.events ?? []} />}</Loaded>
  );
}

export const YearTimeline = ({ year }: { year: string }): ReactNode => (
  <Card title="Timeline">
    <Loaded query={useGet(`/years/${year}/timeline`)}>
      {({ events }) => <Happenings all={events} linkTo={(version) => paths.year(year, { version })} />}
    </Loaded>
  </Card>
);
