import type { ReactNode } from 'react';
import { periodName } from '../../format.ts';
import { Button, Page, SearchField, SelectField, Tabs } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters } from '../../queries.ts';
import { History } from './history.tsx';
import { Inbox, useOpenItems } from './inbox.tsx';
import './review.css';
import { kindName } from './wording.ts';

function KindFilter(): ReactNode {
  const [{ kind = '' }, setFilters] = useFilters();
  const kinds = useOpenItems().data?.kinds ?? [];
  const counts = new Map<string, number>([
    ...(kind ? [[kind, 0] as const] : []),
    ...kinds.map((each) => [each.kind, each.count] as const),
  ]);
  return (
    <SelectField
      bare
      label="Kind"
      value={kind}
      options={[
        ['', 'Every kind'],
        ...[...counts].map(([each, count]) => [each, `${kindName(each)} (${count})`] as const),
      ]}
      onChange={({ target }) => setFilters({ kind: target.value, item: null })}
    />
  );
}

export function Review(): ReactNode {
  const [{ view, period, kind, search }, setFilters] = useFilters();
  const decided = view === 'decided';
  return (
    <Page
      title="Review"
      description="Questions that hold data back. Each is asked once, and the answer lasts."
      actions={
        <>
          {period && (
            <Button
              icon="close"
              aria-label={`Show every month, not only ${periodName(period)}`}
              onClick={() => setFilters({ period: null })}
            >
              {periodName(period)}
            </Button>
          )}
          {!decided && <KindFilter />}
          <SearchField label="Search" value={search} onSearch={(text) => setFilters({ search: text, item: null })} />
        </>
      }
    >
      <Tabs
        label="Review"
        tabs={[
          { to: paths.review({ period, search }), label: 'Open', current: !decided },
          { to: paths.review({ period, search, view: 'decided' }), label: 'Decided', current: decided },
        ]}
      />
      {/* A selection belongs to one list, so that nothing out of sight is decided. */}
      {decided ? <History /> : <Inbox key={[period, kind, search].join()} />}
    </Page>
  );
}
