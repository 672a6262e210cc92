import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Table, When } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { type Listed, OutcomeBadge, reasonOf } from './outcome.tsx';

export function DocumentTable(props: {
  label: string;
  documents: Listed[];
  dated?: boolean;
  empty?: ReactNode;
}): ReactNode {
  return (
    <Table
      label={props.label}
      rows={props.documents}
      rowKey={(_, index) => index}
      empty={props.empty}
      columns={[
        {
          header: 'Document',
          cell: (document) => (
            <>
              <Link className="file-name" to={paths.document(document.sha256)}>
                {document.name}
              </Link>
              <small className="file-name">{reasonOf(document)}</small>
            </>
          ),
        },
        { header: 'Outcome', cell: ({ outcome, setAside }) => <OutcomeBadge {...{ outcome, setAside }} /> },
        Boolean(props.dated) && {
          header: 'Received',
          secondary: true,
          cell: ({ receivedAt }) => <When at={receivedAt} />,
        },
      ]}
    />
  );
}
