import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Contracts } from '../../../api/routes/contracts.ts';
import { api, apiUrl } from '../../api.ts';
import { words } from '../../format.ts';
import { Badge, Card, Checkbox, DownloadButton, FormButton, Loaded, Table, TextArea } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';

type Row = Contracts['contracts'][number];

export function versionName({ version, retired }: Row): string {
  if (retired) return 'Retired';
  return version === 0 ? 'Ready-made' : `Version ${version}`;
}

/** Adds a contract, or with `yaml` its next version. */
export const WriteContract = ({ yaml }: { yaml?: string }): ReactNode =>
  useMay('review', 'all-sites') && (
    <FormButton
      wide
      label={yaml ? 'Change' : 'Write a contract'}
      title={yaml ? 'Change the contract' : 'Write a contract'}
      description="Tables that are held are read again. Earlier versions are kept."
      submit="Save the contract"
      done="The contract is saved."
      onSubmit={(values) => api.post('/contracts', { yaml: values.yaml, reread: Boolean(values.reread) })}
    >
      <TextArea
        className="listing"
        label="The contract, as YAML"
        name="yaml"
        rows={20}
        required
        spellCheck={false}
        defaultValue={yaml}
      />
      {yaml && (
        <Checkbox name="reread" label="Also read its earlier files again. Any difference shows as a correction." />
      )}
    </FormButton>
  );

export function ContractList(): ReactNode {
  const actions = (
    <>
      <DownloadButton href={apiUrl('/blank-tables/records')}>Template for records</DownloadButton>
      <WriteContract />
    </>
  );
  return (
    <Card
      flush
      title="Contracts"
      description="What each recurring export must look like. Upload an unknown table, and one is proposed."
      actions={actions}
    >
      <Loaded query={useGet('/contracts')}>
        {({ contracts }) => (
          <Table<Row>
            label="Contracts"
            rows={contracts}
            rowKey={({ id }) => id}
            columns={[
              { header: 'Contract', cell: ({ id, title }) => <Link to={paths.contract(id)}>{title}</Link> },
              { header: 'A row is', secondary: true, cell: ({ grain }) => words(grain) },
              { header: 'State', cell: versionName },
              {
                header: 'Files',
                numeric: true,
                cell: ({ fileCount, heldCount }) => (
                  <>
                    {heldCount > 0 && <Badge tone="warning">{heldCount} held</Badge>} {fileCount}
                  </>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
