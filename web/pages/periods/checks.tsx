import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import type { Check } from '../../../domain/close/checks.ts';
import { CHECK_NAMES } from '../../../domain/shared/terms.ts';
import { periodName, words } from '../../format.ts';
import {
  Badge,
  Card,
  Empty,
  LinkButton,
  Loaded,
  PAGE_SIZE,
  Page,
  Pager,
  SelectField,
  Table,
  type Tone,
} from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';

const TONES: Record<Check['status'], Tone> = { flagged: 'warning', passed: 'good', 'not-checked': 'neutral' };

export function ChecksPage(): ReactNode {
  const { period = '' } = useParams();
  const [{ status = '', offset }, set] = useFilters();
  const query = useGet(`/periods/${period}/checks`, { status, offset, limit: PAGE_SIZE }, { keep: true });
  const filter = (
    <SelectField
      bare
      label="Result"
      value={status}
      options={[['', 'All results'], ...Object.keys(TONES).map((each) => [each, words(each)] as const)]}
      onChange={({ target }) => set({ status: target.value })}
    />
  );
  return (
    <Page
      title="Checks"
      description="Of the latest data. They hold nothing back, and a version records those that were flagged."
      trail={[{ to: paths.period(period), label: periodName(period) }]}
      actions={<LinkButton to={paths.settings('policies')}>Thresholds</LinkButton>}
    >
      <Loaded query={query}>
        {({ tally, checks, page }) => (
          <>
            <Card flush>
              <Table
                label="Results by check"
                rows={tally}
                rowKey={({ check }) => check}
                columns={[
                  { header: 'Check', cell: ({ name }) => name },
                  { header: 'Flagged', numeric: true, cell: ({ flagged }) => flagged },
                  { header: 'Passed', numeric: true, cell: ({ passed }) => passed },
                  { header: 'Not checked', numeric: true, cell: ({ notChecked }) => notChecked },
                ]}
              />
            </Card>
            <Card flush title="By meter" actions={filter}>
              <Table<Check>
                label="Results by meter"
                rows={checks}
                rowKey={({ check, meter }) => check + meter}
                empty={<Empty icon="done" title="No check has this result" />}
                columns={[
                  { header: 'Meter', cell: ({ meter }) => <Link to={paths.trace(period, meter)}>{meter}</Link> },
                  { header: 'Check', secondary: true, cell: ({ check }) => CHECK_NAMES[check] },
                  { header: 'Result', cell: (each) => <Badge tone={TONES[each.status]}>{words(each.status)}</Badge> },
                  { header: 'Finding', cell: ({ message }) => message },
                ]}
              />
              <Pager page={page} offset={offset} onChange={(next) => set({ offset: next })} />
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}
