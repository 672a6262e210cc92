import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { counted } from '../../format.ts';
import { FormButton, Notice, When } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';

/** The imports that are still being read, also those begun elsewhere, each with a way to stop it. */
export function OpenImports(): ReactNode {
  const { data } = useGet('/imports', {}, { refetchInterval: 2000 });
  return data?.imports.map(({ id, by, at, read, unread, failure }) => (
    <Notice
      key={id}
      tone={failure ? 'warning' : 'info'}
      title={failure ? 'An import has failed' : 'An import is running'}
      actions={
        <FormButton
          small
          danger
          label="Cancel import"
          title="Cancel this import"
          description="What it has read stays, and counts. Send the files again to go on."
          submit="Stop reading"
          done="The import is cancelled."
          onSubmit={() => api.post(`/imports/${id}/cancel`)}
        />
      }
    >
      Sent by {by.name}, <When at={at} />.{' '}
      {unread === null ? 'It waits for its turn.' : `${read} of ${counted(read + unread, 'document')} read.`} {failure}
    </Notice>
  ));
}
