import type { ReactNode } from 'react';
import { type AuditQuery, isAsking, isClosed, type QueryStep, STATUS_NAMES } from '../../../domain/audit/query.ts';
import { api } from '../../api.ts';
import { kilograms } from '../../format.ts';
import {
  Badge,
  Card,
  Empty,
  FormButton,
  LinkButton,
  Loaded,
  PAGE_SIZE,
  Pager,
  QuantityField,
  SelectField,
  TextArea,
  type Tone,
  When,
} from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay, useSession } from '../../session.ts';
import { AuditFrame } from './frame.tsx';

const TONES: Record<AuditQuery['status'], Tone> = {
  open: 'warning',
  answered: 'info',
  resolved: 'good',
  finding: 'bad',
};

const Text = ({ label }: { label: string }): ReactNode => (
  <TextArea
    label={label}
    name="text"
    required
    rows={4}
    maxLength={2000}
    hint="Kept with your name, for good, and shown in the pack."
  />
);

export const RaiseQuery = ({
  small,
  ...about
}: {
  subject: string;
  meter?: string;
  record?: number;
  small?: boolean;
}): ReactNode =>
  useMay('audit', 'all-sites') && (
    <FormButton
      small={small}
      label="Raise a query"
      title="Raise a query"
      description="The reviewers and owners are told, and reminded until one answers. It changes no figure."
      submit="Send the query"
      done="The query is raised."
      onSubmit={({ text }) => api.post('/queries', { ...about, text })}
    >
      <Text label="Question" />
    </FormButton>
  );

const Said = ({ by, at, text, kgCo2e }: Omit<QueryStep, 'type'>): ReactNode => (
  <div className="audit-step">
    <p className="muted">
      {by.name}, <When at={at} />
    </p>
    <p className="audit-text">{text}</p>
    {kgCo2e && <strong>Misstatement: {kilograms(kgCo2e)}</strong>}
  </div>
);

function Steps({ query }: { query: AuditQuery }): ReactNode {
  const asking = isAsking(query, useSession().user);
  if (!useMay('support-audit')) return null;
  return (
    <>
      <FormButton
        small
        label={asking ? 'Ask further' : 'Answer'}
        title={`Query ${query.id}`}
        description={query.steps.at(-1)?.text ?? query.text}
        submit="Send"
        onSubmit={(values) => api.post(`/queries/${query.id}/replies`, values)}
      >
        <Text label={asking ? 'Question' : 'Answer'} />
      </FormButton>
      {asking && (
        <FormButton
          small
          label="Close the query"
          title={`Close query ${query.id}`}
          submit="Close the query"
          onSubmit={(values) => api.post(`/queries/${query.id}/close`, values)}
        >
          <SelectField
            label="Outcome"
            name="outcome"
            options={[
              ['resolved', 'Resolved'],
              ['finding', 'A finding'],
            ]}
          />
          <Text label="Conclusion" />
          <QuantityField
            label="Misstatement (kg CO₂e)"
            name="kgCo2e"
            required={false}
            pattern="-?\d+(\.\d+)?"
            hint="For a finding. An overstatement is positive."
          />
        </FormButton>
      )}
    </>
  );
}

function Thread({ query }: { query: AuditQuery }): ReactNode {
  const { id, about, status, steps, meter, record, periods } = query;
  const title = (
    <span className="row">
      Query {id} <Badge tone={TONES[status]}>{STATUS_NAMES[status]}</Badge>
    </span>
  );
  const actions = (
    <>
      {meter && periods[0] && (
        <LinkButton small to={paths.trace(periods[0], meter, { record })}>
          Trace
        </LinkButton>
      )}
      {!isClosed(query) && <Steps query={query} />}
    </>
  );
  return (
    <Card title={title} description={`About ${about}`} actions={actions}>
      {[query, ...steps].map((step) => (
        <Said key={step.at + step.text} {...step} />
      ))}
    </Card>
  );
}

export function Queries({ subject }: { subject?: string }): ReactNode {
  const [{ offset }, set] = useFilters();
  return (
    <Loaded query={useGet('/queries', { subject, offset, limit: PAGE_SIZE }, { keep: true })}>
      {({ queries, page }) => (
        <>
          {queries.length === 0 && (
            <Card>
              <Empty title="There is no query">
                An auditor raises one from a period, a trace or an item of a sample.
              </Empty>
            </Card>
          )}
          {queries.map((query) => (
            <Thread key={query.id} query={query} />
          ))}
          <Pager page={page} offset={offset} onChange={(next) => set({ offset: next })} />
        </>
      )}
    </Loaded>
  );
}

export const QueriesPage = (): ReactNode => (
  <AuditFrame description="The auditor's questions and their answers. They change no figure.">
    <Queries />
  </AuditFrame>
);
