import type { ReactNode } from 'react';
import { Link } from 'react-router';
import {
  decidedLine,
  hasNews,
  type KnownMonth,
  materialitySentence,
  standingSentence,
} from '../../../domain/audit/known-since.ts';
import { periodName, signed, tonnes } from '../../format.ts';
import { Badge, Card, LinkButton, Loaded, Notice, PAGE_SIZE, Table } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { auditPath } from './frame.tsx';

interface Props {
  subject: string;
  version?: string | number | null;
}

function Month({ month }: { month: KnownMonth }): ReactNode {
  const { period, version, changes, open, decided } = month;
  const rows = [
    ...changes,
    ...[...open, ...decided.map(decidedLine)].map((sentence) => ({ sentence, kgCo2e: null, notes: [] })),
  ];
  const all = (
    <LinkButton small to={paths.changes(period, { from: version })}>
      {rows.length > PAGE_SIZE ? `All ${rows.length} changes` : 'Explain'}
    </LinkButton>
  );
  return (
    <Card flush title={`${periodName(period)}, version ${version}`} description={standingSentence(month)} actions={all}>
      <Table
        label={`Known about ${periodName(period)}`}
        rows={rows.slice(0, PAGE_SIZE)}
        rowKey={(_, index) => index}
        columns={[
          {
            header: 'What is known',
            cell: ({ sentence, notes }) =>
              [sentence, ...notes.map(({ by, reason }) => `${by.name}: “${reason}”`)].join(' '),
          },
          { header: 't CO₂e', numeric: true, cell: ({ kgCo2e }) => signed(kgCo2e, tonnes) },
        ]}
      />
    </Card>
  );
}

export function KnownSince({ subject, version }: Props): ReactNode {
  return (
    <Loaded query={useGet(`/audit/${subject}/known-since`, { version })}>
      {(known) => (
        <>
          <Notice tone={known.beyond ? 'warning' : 'neutral'}>{materialitySentence(known)}</Notice>
          <Card
            flush
            title="Known since approval"
            description="In t CO₂e. The changes are not in the approved figures. Gross adds rises and falls without their signs."
          >
            <Table
              label="Known since approval"
              rows={known.figures}
              rowKey={({ name }) => name}
              columns={[
                { header: 'Figure', cell: ({ name }) => name },
                { header: 'Approved', numeric: true, cell: ({ approved }) => tonnes(approved) },
                { header: 'Net change', numeric: true, cell: ({ net }) => signed(net, tonnes) },
                { header: 'Gross change', numeric: true, cell: ({ gross }) => tonnes(gross) },
                {
                  header: 'Gross, of approved',
                  numeric: true,
                  cell: ({ percent, beyond }) =>
                    beyond ? (
                      <Badge tone="warning">{percent ? `${percent}%, beyond` : 'Beyond'}</Badge>
                    ) : (
                      percent && `${percent}%`
                    ),
                },
              ]}
            />
          </Card>
          {known.months.filter(hasNews).map((month) => (
            <Month key={month.period} month={month} />
          ))}
        </>
      )}
    </Loaded>
  );
}

/** For the page of a year or a month. It shows nothing while there is no news. */
export function KnownSinceNotice({ subject, version }: Props): ReactNode {
  const enabled = useMay('read-evidence', 'all-sites');
  const { data } = useGet(`/audit/${subject}/known-since`, { version }, { enabled });
  return (
    data?.months.some(hasNews) && (
      <Notice tone={data.beyond ? 'warning' : 'neutral'}>
        {[
          materialitySentence(data),
          ...data.months
            .filter(({ standing }) => standing === 'proposed')
            .map((month) => `${periodName(month.period)}: ${standingSentence(month)}`),
        ].join(' ')}{' '}
        <Link to={auditPath(subject, { version })}>See all that is known</Link>
      </Notice>
    )
  );
}
