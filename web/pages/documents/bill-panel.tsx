import { type ReactNode, useState } from 'react';
import type { DocumentDetail } from '../../../queries/documents.ts';
import { api } from '../../api.ts';
import { Button, Card, FormButton, Loaded, ReasonField } from '../../kit/index.ts';
import { useMay } from '../../session.ts';
import { BillPage } from '../review/bills/bill-page.tsx';
import { Checks } from '../review/bills/figures.tsx';
import { useProposal } from '../review/bills/proposal.ts';

function Reading({ document }: { document: string }): ReactNode {
  return (
    <Loaded query={useProposal(document)}>
      {(proposal) => (
        <div className="bill-frame">
          <div className="bill-review">
            <BillPage document={document} proposal={proposal} />
            <div className="stack">
              <Checks proposal={proposal} />
            </div>
          </div>
        </div>
      )}
    </Loaded>
  );
}

/** On a document's page: how a template read it, or the way to overrule its skip. */
export function BillPanel({
  document: { sha256, reader, outcome, setAside },
}: {
  document: DocumentDetail;
}): ReactNode {
  const [open, setOpen] = useState(false);
  const mayReview = useMay('review');
  if (outcome === 'parsed' && reader.startsWith('template:')) {
    return (
      <Card
        title="Checks"
        description="Where each value stands, and the sums that confirm it."
        actions={!open && <Button onClick={() => setOpen(true)}>Show the checks</Button>}
      >
        {open && <Reading document={sha256} />}
      </Card>
    );
  }
  if (!mayReview || setAside || !reader.startsWith('bill@') || (outcome !== 'skipped' && outcome !== 'failed'))
    return null;
  const label = outcome === 'skipped' ? 'Overrule the skip' : 'Read it again';
  return (
    <Card
      title={outcome === 'skipped' ? 'Does it hold consumption after all?' : 'Was the server busy?'}
      description="It is read again as a bill. Unless a template reads it, it then waits in review."
      actions={
        <FormButton
          label={label}
          title={label}
          submit="Read it again"
          done="It was read again."
          onSubmit={({ reason }) => api.post(`/documents/${sha256}/overrule`, { reason })}
        >
          <ReasonField />
        </FormButton>
      }
    />
  );
}
