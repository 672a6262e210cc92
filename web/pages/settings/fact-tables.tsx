import { type ReactNode, useState } from 'react';
import type { FactLinks, NewLink } from '../../../api/routes/facts.ts';
import { FACT_TABLE_NAMES } from '../../../domain/shared/terms.ts';
import { api, apiUrl } from '../../api.ts';
import { capitalised } from '../../format.ts';
import {
  Card,
  DownloadButton,
  Empty,
  FormButton,
  Loaded,
  SelectField,
  Table,
  TextField,
  When,
} from '../../kit/index.ts';
import { useFilters, useGet } from '../../queries.ts';
import { SecretDialog } from './account.tsx';

const FORMATS = { csv: 'CSV', xlsx: 'XLSX', parquet: 'Parquet' };

function Links(): ReactNode {
  const query = useGet('/fact-links');
  const [made, setMade] = useState<NewLink>();
  const make = (
    <FormButton
      icon="plus"
      label="New link"
      title="A link to the fact tables"
      description="Whoever has it reads the figures of the sites that you may see, and nothing else."
      submit="Make the link"
      onSubmit={(values) => api.post('/fact-links', values)}
      onDone={setMade}
    >
      <TextField label="Name" name="name" required hint="What will use it, such as Power BI." />
    </FormButton>
  );
  const end = ({ id, name }: FactLinks['links'][number]): ReactNode => (
    <FormButton
      small
      danger
      label="End"
      title={`End “${name}”`}
      submit="End the link"
      done="The link is ended."
      onSubmit={() => api.delete(`/fact-links/${id}`)}
    />
  );
  return (
    <Card flush title="Stable links" description="For a report that refreshes itself." actions={make}>
      <Loaded query={query}>
        {({ links }) => (
          <Table
            label="Links"
            rows={links}
            rowKey={({ id }) => id}
            empty={<Empty icon="plug" title="No links" />}
            columns={[
              { header: 'Name', cell: ({ name }) => name },
              { header: 'Made by', secondary: true, cell: ({ madeBy }) => madeBy },
              { header: 'Made', cell: ({ createdAt }) => <When at={createdAt} /> },
              { header: 'Actions', actions: true, cell: end },
            ]}
          />
        )}
      </Loaded>
      {made && (
        <SecretDialog
          title="Your new link"
          label="Address"
          secret={location.origin + made.paths[0]}
          hint={`For another table, put its name in place of facts: ${FACT_TABLE_NAMES.slice(1).join(', ')}.`}
          onClose={() => setMade(undefined)}
        />
      )}
    </Card>
  );
}

export function FactTables(): ReactNode {
  const [{ view = 'approved' }, set] = useFilters();
  const downloads = (table: string): ReactNode => (
    <div className="row">
      {Object.entries(FORMATS).map(([ending, name]) => (
        <DownloadButton
          key={ending}
          small
          aria-label={`${table} as ${name}`}
          href={apiUrl(`/facts/${table}.${ending}`, { view })}
        >
          {name}
        </DownloadButton>
      ))}
    </div>
  );
  return (
    <>
      <Card
        flush
        title="Fact tables"
        description="For Power BI and the like, with emissions already calculated. Each row says which view it is from."
        actions={
          <SelectField
            bare
            label="View"
            value={view}
            options={[
              ['approved', 'Approved versions'],
              ['latest', 'Latest data'],
            ]}
            onChange={({ target }) => set({ view: target.value })}
          />
        }
      >
        <Table<string>
          label="Fact tables"
          rows={FACT_TABLE_NAMES}
          rowKey={(name) => name}
          columns={[
            { header: 'Table', cell: capitalised },
            { header: 'Download', actions: true, cell: downloads },
          ]}
        />
      </Card>
      <Links />
    </>
  );
}
