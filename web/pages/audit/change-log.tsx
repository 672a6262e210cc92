import type { ReactNode } from 'react';
import { capitalised } from '../../format.ts';
import { Card, Empty, Loaded, PAGE_SIZE, Pager, SearchField, SelectField, Table, When } from '../../kit/index.ts';
import { useFilters, useGet } from '../../queries.ts';
import { AuditFrame } from './frame.tsx';

const LONG = 160;

/** A whole template or contract would bury the lines around it. */
const Value = ({ text }: { text: string | null }): ReactNode =>
  text && text.length > LONG ? (
    <details className="audit-text">
      <summary>{text.slice(0, LONG / 2)}…</summary>
      {text.replaceAll('; ', '\n')}
    </details>
  ) : (
    text && <span className="audit-text">{text}</span>
  );

export function ChangeLogPage(): ReactNode {
  const [{ area, search, offset }, set] = useFilters();
  const query = useGet('/change-log', { area, search, offset, limit: PAGE_SIZE }, { keep: true });
  const areas = (query.data?.areas ?? []).map((each) => [each, capitalised(each)] as const);
  const filters = (
    <>
      <SelectField
        bare
        label="Area"
        value={area ?? ''}
        options={[['', 'Every area'], ...areas]}
        onChange={({ target }) => set({ area: target.value })}
      />
      <SearchField label="Search the log" value={search} onSearch={(text) => set({ search: text })} />
    </>
  );
  return (
    <AuditFrame description="Who changed what, when and why. Nothing in it can be edited or removed.">
      <Card flush title="Change log" actions={filters}>
        <Loaded query={query}>
          {({ entries, page }) => (
            <>
              <Table
                label="Change log"
                rows={entries}
                rowKey={(_, index) => index}
                empty={<Empty title="No change matches" />}
                columns={[
                  { header: 'When', cell: ({ at }) => <When at={at} /> },
                  { header: 'Who', cell: ({ by }) => by?.name ?? 'The installation' },
                  {
                    header: 'What',
                    cell: ({ area, subject, action }) => (
                      <>
                        {subject}
                        <div className="muted">
                          {capitalised(area)}: {action}
                        </div>
                      </>
                    ),
                  },
                  { header: 'Before', cell: ({ before }) => <Value text={before} /> },
                  { header: 'After', cell: ({ after }) => <Value text={after} /> },
                  { header: 'Why', cell: ({ reason }) => <Value text={reason} /> },
                ]}
              />
              <Pager page={page} offset={offset} onChange={(next) => set({ offset: next })} />
            </>
          )}
        </Loaded>
      </Card>
    </AuditFrame>
  );
}
