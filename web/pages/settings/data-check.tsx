import type { ReactNode } from 'react';
import type { Inspection } from '../../../exports/inspection.ts';
import { api } from '../../api.ts';
import { counted } from '../../format.ts';
import { Button, Card, ErrorNotice, Notice } from '../../kit/index.ts';
import { useAction } from '../../queries.ts';
import { useMay } from '../../session.ts';

function Result({ holds, originals, versions, meters, faults }: Inspection): ReactNode {
  if (!holds)
    return (
      <Notice tone="bad" title={`${counted(faults.length, 'fault')} found`}>
        {faults.map(({ message }) => message).join('\n')}
      </Notice>
    );
  return (
    <Notice tone="good" title="Everything holds">
      {counted(originals, 'original')}, {counted(versions, 'version')} and {counted(meters, 'meter')} were checked.
    </Notice>
  );
}

export function DataCheck(): ReactNode {
  const check = useAction(() => api.get('/check'));
  if (!useMay('read-settings', 'all-sites')) return null;
  return (
    <Card
      title="Check the ledger"
      actions={
        <Button busy={check.isPending} onClick={() => check.mutate()}>
          Check now
        </Button>
      }
    >
      <p className="muted">
        This hashes every original, follows every chain of seals, and calculates every figure again.
      </p>
      <ErrorNotice error={check.error} />
      {check.data && <Result {...check.data} />}
    </Card>
  );
}
