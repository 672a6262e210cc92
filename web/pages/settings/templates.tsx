import type { ReactNode } from 'react';
import { counted } from '../../../domain/shared/wording.ts';
import { api, apiUrl } from '../../api.ts';
import { Card, DownloadButton, Empty, ErrorNotice, FileButton, Loaded, Table, toast } from '../../kit/index.ts';
import { useAction, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';

const HOLDS = { metered: 'metered energy', deliveries: 'deliveries', nothing: 'no consumption' };

async function importTemplate(file: File): Promise<void> {
  const template = await new Response(file).json().catch(() => {
    throw new Error(`${file.name} is not a template: it is not JSON.`);
  });
  const { id, version, reread } = await api.post('/templates', template);
  toast(`${id} is at version ${version}. ${counted(reread, 'document')} read again.`);
}

export function Templates(): ReactNode {
  const query = useGet('/templates');
  const importing = useAction(importTemplate);
  const mayImport = useMay('review', 'all-sites');
  return (
    <Card
      title="Bill templates"
      description="One for each layout that a reviewer has confirmed. To change one, export it, edit it and import it."
      actions={
        mayImport && (
          <FileButton icon="upload" busy={importing.isPending} onFiles={([file]) => file && importing.mutate(file)}>
            Import a template
          </FileButton>
        )
      }
    >
      <ErrorNotice error={importing.error} />
      <Loaded query={query}>
        {({ templates }) => (
          <Table
            label="Bill templates"
            rows={templates}
            rowKey={({ id }) => id}
            empty={<Empty title="No templates yet">Upload a bill and confirm its layout in review.</Empty>}
            columns={[
              { header: 'Supplier', cell: ({ supplier }) => supplier },
              {
                header: 'Reads',
                cell: ({ kind, holds }) => `${kind === 'credit' ? 'Credit notes' : 'Invoices'} for ${HOLDS[holds]}`,
              },
              { header: 'Id', secondary: true, cell: ({ id }) => <span className="muted">{id}</span> },
              { header: 'Version', numeric: true, cell: ({ version }) => version },
              {
                header: 'Export',
                actions: true,
                cell: ({ id }) => (
                  <DownloadButton
                    small
                    href={apiUrl(`/templates/${id}`)}
                    download={`${id}.json`}
                    aria-label={`Export ${id}`}
                  >
                    Export
                  </DownloadButton>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
