// Two tests of what belongs in a period: bills at its edges, and invoices that were paid.
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { completenessSentence, PAYABLE_STATES } from '../../../domain/audit/payables.ts';
import type { Audited } from '../../../queries/audit.ts';
import { api } from '../../api.ts';
import { capitalised, measure, quantity, spanName, tonnes } from '../../format.ts';
import { Badge, Card, Empty, ErrorNotice, FileButton, Loaded, PAGE_SIZE, Pager, Table } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useAction, useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';

export function CutOff({ audited: { subject, version, months } }: { audited: Audited }): ReactNode {
  const [{ offset }, set] = useFilters();
  const query = useGet(`/audit/${subject}/cut-off`, { version, offset, limit: PAGE_SIZE }, { keep: true });
  const versionOf = (period: string): number | undefined => months.find((month) => month.period === period)?.version;
  return (
    <Card
      flush
      title="Cut-off"
      description="The bills that span the start or the end of the period, and how much of each is in it."
    >
      <Loaded query={query}>
        {({ records, page }) => (
          <>
            <Table
              label="Cut-off"
              rows={records}
              rowKey={({ record }) => record}
              empty={<Empty icon="calendar" title="No approved record spans its start or its end" />}
              columns={[
                {
                  header: 'Record',
                  cell: ({ period, meter, record, name }) => (
                    <Link to={paths.trace(period, meter, { record, version: versionOf(period) })}>
                      {capitalised(name)}
                    </Link>
                  ),
                },
                { header: 'Meter', secondary: true, cell: ({ meter }) => meter },
                { header: 'Days', secondary: true, cell: (row) => spanName(row) },
                { header: 'Days inside', numeric: true, cell: ({ daysInside, days }) => `${daysInside} of ${days}` },
                { header: 'Whole', numeric: true, cell: (each) => each.quantity && measure(each.quantity, each.unit) },
                { header: 'Counted', numeric: true, cell: ({ counted, unit }) => measure(counted, unit) },
                { header: 'Shared', secondary: true, cell: ({ method }) => method },
                { header: 't CO₂e', numeric: true, secondary: true, cell: ({ kgCo2e }) => tonnes(kgCo2e) },
              ]}
            />
            <Pager page={page} offset={offset} onChange={(next) => set({ offset: next })} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

export function Completeness({ subject }: { subject: string }): ReactNode {
  const [{ offset }, set] = useFilters();
  const query = useGet(`/audit/${subject}/payables`);
  const send = useAction((files: File[]) => api.upload(`/audit/${subject}/payables`, files));
  const [list, first] = [query.data?.completeness, Number(offset ?? 0)];
  const total = list?.invoices.length ?? 0;
  const actions = useMay('support-audit') && (
    <FileButton icon="upload" busy={send.isPending} onFiles={send.mutate}>
      Bring in a payables list
    </FileButton>
  );
  return (
    <>
      <ErrorNotice error={send.error} />
      <Card flush title="Completeness" description={list && completenessSentence(list)} actions={actions}>
        <Loaded query={query}>
          {() => (
            <>
              <Table
                label="Invoices paid"
                rows={list?.invoices.slice(first, first + PAGE_SIZE) ?? []}
                rowKey={(_, index) => index}
                empty={
                  <Empty icon="table" title="Which energy invoices were paid and never arrived?">
                    Take a CSV or XLSX file from the finance system, with the columns supplier and invoice, and if you
                    like date, amount and currency.
                  </Empty>
                }
                columns={[
                  { header: 'Supplier', cell: ({ supplier }) => supplier },
                  {
                    header: 'Invoice',
                    cell: ({ invoice, found }) =>
                      found ? <Link to={paths.document(found.document)}>{invoice}</Link> : invoice,
                  },
                  { header: 'Date', secondary: true, cell: ({ date }) => date },
                  {
                    header: 'Amount',
                    numeric: true,
                    secondary: true,
                    cell: ({ amount, currency }) => amount && quantity(amount, currency),
                  },
                  {
                    header: 'Finding',
                    cell: ({ state }) => (
                      <Badge tone={state === 'arrived' ? 'good' : 'warning'}>{PAYABLE_STATES[state]}</Badge>
                    ),
                  },
                ]}
              />
              <Pager
                page={{ total, next: first + PAGE_SIZE < total ? first + PAGE_SIZE : null }}
                offset={offset}
                onChange={(next) => set({ offset: next })}
              />
            </>
          )}
        </Loaded>
      </Card>
    </>
  );
}
