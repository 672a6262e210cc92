import type { ReactNode } from 'react';
import type { Claims } from '../../../queries/certificates.ts';
import { api, apiUrl } from '../../api.ts';
import { listed, periodName, quantity } from '../../format.ts';
import {
  Badge,
  Card,
  DownloadButton,
  Empty,
  FormButton,
  Loaded,
  PAGE_SIZE,
  Pager,
  ReasonField,
  SelectField,
  Table,
  TextField,
  type Values,
} from '../../kit/index.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { MonthField, NamedMeterField } from '../pickers.tsx';

type Claim = Claims['claims'][number];

async function claim({ statement, vintage, market, ...values }: Values): Promise<unknown> {
  const file = statement as unknown as File;
  const evidence = file.size > 0 ? await api.upload('/certificates/evidence', [file]) : {};
  return api.post('/certificates', { ...values, ...evidence, market: market?.toUpperCase(), vintage: Number(vintage) });
}

const NewClaim = (): ReactNode => (
  <FormButton
    wide
    variant="primary"
    icon="plus"
    label="Claim"
    title="Claim certificates"
    description="One certificate is one MWh. None can be claimed twice, or beyond what the meter consumed."
    submit="Claim them"
    done="The certificates are claimed."
    onSubmit={claim}
  >
    <div className="fields">
      <NamedMeterField label="Meter" activity="electricity" />
      <MonthField label="First month" name="from" />
      <MonthField label="Last month" name="to" />
      <TextField label="Market" name="market" required hint="Such as AU, GB, US or EU." />
      <TextField label="Vintage" name="vintage" type="number" required hint="The year of generation." />
      <SelectField
        label="They were"
        name="kind"
        options={[
          ['surrendered', 'Surrendered'],
          ['created', 'Created for power used on site'],
        ]}
      />
      <TextField label="First serial number" name="first" required />
      <TextField label="Last serial number" name="last" required />
    </div>
    <TextField label="Evidence" name="evidence" required hint="Such as the registry's surrender reference." />
    <TextField label="The registry's statement (optional)" name="statement" type="file" />
  </FormButton>
);

function standingOf({ withdrawn, exceeds, outsideWindow, kind }: Claim): ReactNode {
  if (withdrawn) return <Badge>Withdrawn</Badge>;
  if (outsideWindow.length > 0)
    return <Badge tone="bad">Vintage does not serve {listed(outsideWindow.map(periodName))}</Badge>;
  if (exceeds.length > 0) return <Badge tone="warning">Above consumption in {listed(exceeds.map(periodName))}</Badge>;
  return <Badge tone="good">{kind === 'created' ? 'Created' : 'Surrendered'}</Badge>;
}

export function Certificates(): ReactNode {
  const [{ offset }, set] = useFilters();
  const query = useGet('/certificates', { offset, limit: PAGE_SIZE }, { keep: true });
  const [owns, reads] = [useMay('own', 'all-sites'), useMay('read-evidence', 'all-sites')];
  const actionsOf = ({ id, document, withdrawn }: Claim): ReactNode => (
    <div className="row">
      {reads && document && (
        <DownloadButton small href={apiUrl(`/certificates/${id}/evidence`)}>
          Statement
        </DownloadButton>
      )}
      {owns && !withdrawn && (
        <FormButton
          small
          danger
          label="Withdraw"
          title={`Withdraw claim ${id}`}
          submit="Withdraw the claim"
          done="The claim is withdrawn."
          onSubmit={(values) => api.post(`/certificates/${id}/withdraw`, values)}
        >
          <ReasonField />
        </FormButton>
      )}
    </div>
  );
  return (
    <Card
      flush
      title="Register of certificates"
      description="They lower market-based Scope 2 only."
      actions={owns && <NewClaim />}
    >
      <Loaded query={query}>
        {({ claims, page }) => (
          <>
            <Table<Claim>
              label="Claims"
              rows={claims}
              rowKey={({ id }) => id}
              empty={<Empty icon="tasks" title="No certificates are claimed" />}
              columns={[
                { header: 'Meter', cell: ({ meter }) => meter },
                {
                  header: 'Months',
                  cell: ({ from, to }) => (from === to ? periodName(from) : `${periodName(from)} to ${periodName(to)}`),
                },
                {
                  header: 'Certificates',
                  secondary: true,
                  cell: ({ first, last, market, vintage }) => `${first} to ${last} (${market}, ${vintage})`,
                },
                { header: 'Evidence', secondary: true, cell: ({ evidence }) => evidence },
                { header: 'Energy', numeric: true, cell: ({ kWh }) => quantity(kWh, 'kWh') },
                { header: 'State', cell: standingOf },
                { header: 'Actions', actions: true, cell: actionsOf },
              ]}
            />
            <Pager page={page} offset={offset} onChange={(next) => set({ offset: next })} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
