import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { ContractDetail } from '../../../api/routes/contracts.ts';
import type { ControlCheck } from '../../../domain/contracts/control.ts';
import type { ExportFile } from '../../../queries/export-files.ts';
import { api } from '../../api.ts';
import { periodName, quantity, spanName } from '../../format.ts';
import { Card, Empty, FormButton, Loaded, Page, QuantityField, Table, TextField, When } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { DocumentLink } from '../documents/original/evidence.tsx';
import { OutcomeBadge } from '../documents/outcome.tsx';
import { MonthField } from '../pickers.tsx';
import { ControlBadge, Steps } from '../review/contracts/checks.tsx';
import { versionName, WriteContract } from './contracts.tsx';

function ControlTotals({ id, controls, controlColumn }: ContractDetail): ReactNode {
  const give = (
    <FormButton
      icon="plus"
      label="Give a total"
      title="Give a control total"
      description="It must agree to its last decimal place. One that disagrees stops the close."
      submit="Save the total"
      done="The total is saved."
      onSubmit={({ total = null, ...values }) => api.post(`/contracts/${id}/control-totals`, { ...values, total })}
    >
      <div className="fields">
        <MonthField label="Month" name="period" defaultValue={controls[0]?.period} />
        <QuantityField
          label={controlColumn ? `Total of “${controlColumn}”` : 'Total quantity'}
          name="total"
          required={false}
          pattern="-?\d+(\.\d+)?"
          hint="Leave it empty to take one back."
        />
        {!controlColumn && (
          <TextField label="Unit" name="unit" required suggestions={['kWh', 'L', 'm3', 'kg', 'therm']} />
        )}
      </div>
      <TextField
        label="Where it came from"
        name="source"
        required
        hint="Outside the file, such as the finance system."
      />
    </FormButton>
  );
  return (
    <Card flush title="Control totals" actions={useMay('review', 'all-sites') && give}>
      <Table<ControlCheck>
        label="Control totals"
        rows={controls}
        rowKey={({ period }) => period}
        empty={<Empty icon="calendar" title="No month has files or a total yet" />}
        columns={[
          { header: 'Month', cell: ({ period }) => periodName(period) },
          { header: 'Result', cell: (check) => <ControlBadge {...check} /> },
          { header: 'Given', numeric: true, cell: ({ given }) => quantity(given?.total ?? null, given?.unit) },
          { header: 'In the files', numeric: true, cell: ({ given, found }) => quantity(found, given?.unit) },
          { header: 'From', secondary: true, cell: ({ given }) => given && `${given.source} (${given.by.name})` },
        ]}
      />
    </Card>
  );
}

const Files = ({ files }: ContractDetail): ReactNode => (
  <Card flush title="Latest files">
    <Table<ExportFile>
      label="Files"
      rows={files}
      rowKey={({ sha256 }) => sha256}
      empty={<Empty icon="document" title="No file has matched yet" />}
      columns={[
        { header: 'File', cell: (file) => <DocumentLink document={file} /> },
        { header: 'Outcome', cell: ({ outcome }) => <OutcomeBadge outcome={outcome} /> },
        {
          header: 'Days',
          secondary: true,
          cell: ({ checks }) =>
            checks?.firstDay && checks.lastDay && spanName({ start: checks.firstDay, end: checks.lastDay }),
        },
        { header: 'Rows', numeric: true, cell: ({ checks }) => checks?.rows.toLocaleString('en') },
        { header: 'Received', secondary: true, cell: ({ receivedAt }) => <When at={receivedAt} /> },
      ]}
    />
  </Card>
);

export function ContractPage(): ReactNode {
  const query = useGet(`/contracts/${useParams().id}`);
  const reviews = useMay('review', 'all-sites');
  const shown = query.data;
  const actions = shown && (
    <>
      {reviews && shown.version > 0 && !shown.retired && (
        <FormButton
          danger
          label="Retire"
          title={`Retire ${shown.title}`}
          description="New files no longer match it. Those that it has read keep counting."
          submit="Retire the contract"
          done="The contract is retired."
          onSubmit={() => api.post(`/contracts/${shown.id}/retire`)}
        />
      )}
      <WriteContract yaml={shown.yaml} />
    </>
  );
  return (
    <Page
      title={shown?.title ?? 'Contract'}
      description={shown && versionName(shown)}
      trail={[{ to: paths.settings('contracts'), label: 'Contracts' }]}
      actions={actions}
    >
      <Loaded query={query}>
        {(contract) => (
          <>
            <ControlTotals {...contract} />
            <Files {...contract} />
            {contract.steps.length > 0 && (
              <Card flush title="Steps" description="As they ran on the latest file. Open one for its SQL.">
                <Steps steps={contract.steps} />
              </Card>
            )}
            <Card title="The contract">
              <pre className="listing">{contract.yaml}</pre>
              {contract.versions.map(({ version, by, at, yaml }) => (
                <details key={version}>
                  <summary>
                    Version {version}: {by.name}, <When at={at} />
                  </summary>
                  <pre className="listing">{yaml}</pre>
                </details>
              ))}
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}
