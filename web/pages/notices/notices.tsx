import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { theSubject } from '../../../domain/close/range.ts';
import { noticePath } from '../../../domain/notices/notice-path.ts';
import type { Inbox } from '../../../queries/schedule.ts';
import { api } from '../../api.ts';
import {
  Badge,
  Button,
  Card,
  Empty,
  ErrorNotice,
  LinkButton,
  Loaded,
  PAGE_SIZE,
  Page,
  Pager,
  type Tone,
  When,
} from '../../kit/index.ts';
import { useAction, useFilters, useGet } from '../../queries.ts';
import './notices.css';

type Told = Inbox['notices'][number];

const KINDS: Record<Told['kind'], { label: string; tone?: Tone; link?: string }> = {
  run: { label: 'Monthly run' },
  query: { label: 'Audit query', tone: 'info', link: 'See the queries' },
  'missing-data': { label: 'Missing data', tone: 'warning' },
  review: { label: 'To review', tone: 'info' },
  approval: { label: 'To approve', tone: 'info' },
  returned: { label: 'Returned', tone: 'warning' },
  overdue: { label: 'Overdue', tone: 'bad' },
  moved: { label: 'Figures moved', tone: 'warning' },
  factor: { label: 'Provisional factor', tone: 'info', link: 'See the factors' },
  'site-list': { label: 'Site list', tone: 'info', link: 'Confirm the site list' },
  source: { label: 'Removed file', tone: 'warning', link: 'See the sources' },
};

const LOOK_EVERY_MS = 60_000;

export function NoticesBell(): ReactNode {
  const unread = useGet('/notices', { limit: 1 }, { refetchInterval: LOOK_EVERY_MS }).data?.unread ?? 0;
  return (
    <LinkButton to="/notices" variant="quiet" icon="bell" aria-label={unread ? `Notices, ${unread} unread` : 'Notices'}>
      {unread > 0 && <span className="count">{unread > 99 ? '99+' : unread}</span>}
    </LinkButton>
  );
}

function Entry({ notice }: { notice: Told }): ReactNode {
  const { kind, period, text, at, read } = notice;
  const { label, tone, link } = KINDS[kind];
  return (
    <li className={read ? undefined : 'unread'}>
      <div className="row">
        <Badge tone={tone}>{label}</Badge>
        <span className="muted">
          <When at={at} />
        </span>
        {!read && <strong>New</strong>}
      </div>
      <p>{text}</p>
      <Link to={noticePath(notice)}>{period ? `Open ${theSubject(period)}` : link}</Link>
    </li>
  );
}

export function NoticesPage(): ReactNode {
  const [{ offset }, setFilters] = useFilters();
  const query = useGet('/notices', { offset, limit: PAGE_SIZE }, { keep: true, refetchInterval: LOOK_EVERY_MS });
  // Only up to the newest on screen, so that one which has just arrived stays unread.
  const markRead = useAction((upTo: number) => api.post('/notices/read', { upTo }));
  const notices = query.data?.notices ?? [];
  const [newest] = notices;
  const actions = newest && notices.some(({ read }) => !read) && (
    <Button icon="check" busy={markRead.isPending} onClick={() => markRead.mutate(newest.id)}>
      Mark as read
    </Button>
  );
  return (
    <Page title="Notices" description="What the close needs from you, newest first." actions={actions}>
      <ErrorNotice error={markRead.error} />
      <Loaded query={query}>
        {({ page }) => (
          <Card flush>
            {notices.length === 0 ? (
              <Empty icon="bell" title="No notices">
                You are told here when a month needs your data, your review or your approval.
              </Empty>
            ) : (
              <ul className="notice-list">
                {notices.map((notice) => (
                  <Entry key={notice.id} notice={notice} />
                ))}
              </ul>
            )}
            <Pager page={page} offset={offset} onChange={(next) => setFilters({ offset: next })} />
          </Card>
        )}
      </Loaded>
    </Page>
  );
}
