// Where an auditor starts: what has been approved, and the key that signs its packs.
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Card, Empty, Loaded, Table } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';
import './audit.css';
import { AuditFrame, auditPath } from './frame.tsx';

export function AuditHome(): ReactNode {
  const [approved, key] = [useGet('/audit'), useGet('/pack-key')];
  return (
    <AuditFrame description="Test what was approved. Nothing here changes a figure.">
      <Loaded query={approved}>
        {({ subjects }) => (
          <Card flush title="Approved">
            <Table
              label="Approved years, quarters and months"
              rows={subjects}
              rowKey={({ subject }) => subject}
              empty={<Empty icon="lock" title="Nothing has been approved yet" />}
              columns={[
                { header: 'Period', cell: ({ subject, name }) => <Link to={auditPath(subject)}>{name}</Link> },
                { header: 'Version', numeric: true, cell: ({ version }) => version },
              ]}
            />
          </Card>
        )}
      </Loaded>
      <Card
        title="The public key of this installation"
        description="Every pack is signed with it. Note it once, and give it to closebook verify as --key."
      >
        <Loaded query={key}>{({ publicKey }) => <code className="audit-hash">{publicKey}</code>}</Loaded>
      </Card>
    </AuditFrame>
  );
}
