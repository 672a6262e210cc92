// The reviewer answers what the file cannot settle, sees the records that would result, and confirms.

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Checks, Preview } from '../../../../api/routes/export-files.ts';
import type { Question } from '../../../../domain/contracts/questions.ts';
import type { ReadRecord } from '../../../../domain/records/record.ts';
import { api } from '../../../api.ts';
import { activityLabel, counted, quantity, spanName } from '../../../format.ts';
import {
  Badge,
  Card,
  Checkbox,
  ErrorNotice,
  Form,
  FormButton,
  Loaded,
  Loading,
  Notice,
  ReasonField,
  SelectField,
  Table,
  TextArea,
  TextField,
} from '../../../kit/index.ts';
import { useGet } from '../../../queries.ts';
import { useMay } from '../../../session.ts';
import { Source } from '../../documents/original/source.tsx';
import { MeterField, useSettled } from '../../pickers.tsx';
import type { LayoutReviewProps } from '../layout-props.ts';
import { Categories, Comparison, SetAside } from './checks.tsx';
import './contracts.css';

const PREVIEWED = 12;

function Answer({
  question: { id, text, options },
  value,
  onChange,
}: {
  question: Question;
  value: string;
  onChange(value: string): void;
}): ReactNode {
  if (id === 'meter') return <MeterField label={text} value={value} onChange={onChange} />;
  if (options.length === 0)
    return <TextField label={text} value={value} onChange={({ target }) => onChange(target.value)} />;
  const choices = options.map((option) => [option.value, option.label] as const);
  return (
    <SelectField
      label={text}
      options={[['', 'Choose…'], ...choices]}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

const Records = ({ records, recordCount }: Preview): ReactNode =>
  records.length > 0 && (
    <>
      <h3>
        {recordCount > PREVIEWED ? `The first of ${counted(recordCount, 'record')}` : counted(recordCount, 'record')}
      </h3>
      <Table<ReadRecord>
        label="Records that would result"
        rows={records.slice(0, PREVIEWED)}
        rowKey={(_, index) => index}
        columns={[
          {
            header: 'Meter',
            cell: ({ meter, account, channel }) => [meter ?? account, channel].filter(Boolean).join(', '),
          },
          { header: 'Activity', secondary: true, cell: ({ activity }) => activity && activityLabel(activity) },
          { header: 'Days covered', cell: (record) => spanName(record) },
          {
            header: 'Quantity',
            numeric: true,
            cell: ({ original, direction, quality }) => (
              <>
                {direction === 'fed-in' && <Badge>fed in</Badge>}{' '}
                {quality === 'estimated' && <Badge tone="warning">estimated</Badge>}{' '}
                {quantity(original.quantity, original.unit)}
              </>
            ),
          },
        ]}
      />
    </>
  );

function Review({ item, onDecided, held, skip }: LayoutReviewProps & { held: Checks; skip: ReactNode }): ReactNode {
  const { sha256, proposal, previous, categories } = held;
  const [answers, setAnswers] = useState<Record<string, string>>({});
  const [contract, setContract] = useState<string>();
  const typed = { answers: Object.fromEntries(Object.entries(answers).filter(([, value]) => value.trim())), contract };
  const correction = useSettled(typed);
  const preview = useQuery({
    queryKey: ['contract-preview', sha256, correction],
    queryFn: () => api.post(`/documents/${sha256}/contract-preview`, correction),
    placeholderData: keepPreviousData,
    staleTime: 'static',
    gcTime: 0,
  });
  const { questions = [], findings = [], obstacles = [], problems = [], checks = null } = preview.data ?? {};
  // What is confirmed must be what was previewed.
  const current = correction === typed && preview.isSuccess && !preview.isFetching;
  const later = questions.filter(({ id }) => !proposal?.questions.some((first) => first.id === id));
  const remarks = problems.filter(
    (problem) => ![...findings, ...obstacles, ...questions.map(({ text }) => text)].includes(problem),
  );
  const confirm = (reason?: string): Promise<unknown> =>
    api.post('/decisions', {
      items: [item.id],
      choice: 'confirm',
      reason,
      correction: { ...correction, accept: findings },
    });
  return (
    <div className="stack" aria-busy={correction !== typed || preview.isFetching}>
      <Source record={{ document: held }} />
      {proposal?.questions.map((question) => (
        <Answer
          key={question.id}
          question={question}
          value={answers[question.id] ?? ''}
          onChange={(value) => setAnswers({ ...answers, [question.id]: value })}
        />
      ))}
      <ErrorNotice error={preview.error} />
      {later.length > 0 && (
        <Notice tone="warning" title="The contract leaves this open">
          {later.map(({ text }) => text).join('\n')}
        </Notice>
      )}
      {obstacles.length > 0 && (
        <Notice tone="bad" title="The contract or the file must change">
          {obstacles.join('\n')}
        </Notice>
      )}
      {remarks.length > 0 && <Notice>{remarks.join('\n')}</Notice>}
      {preview.isPending ? <Loading /> : preview.data && <Records {...preview.data} />}
      <Comparison file={{ checks }} previous={previous} />
      <Categories changes={categories} />
      {checks && <SetAside {...checks} />}
      <details>
        <summary>Read or adjust the contract</summary>
        <TextArea
          bare
          className="listing"
          label="The contract, as YAML"
          rows={20}
          spellCheck={false}
          value={contract ?? proposal?.yaml}
          onChange={({ target }) => setContract(target.value)}
        />
      </details>
      <Form
        submit={`Confirm and read ${counted(item.documents?.length ?? 1, 'file')}`}
        done="Confirmed."
        disabled={!current || questions.length + obstacles.length > 0}
        onSubmit={({ reason }) => confirm(reason)}
        onDone={onDecided}
      >
        {findings.map((finding) => (
          <Checkbox key={finding} required label={`I accept this for this file: ${finding}`} />
        ))}
        <ReasonField defaultValue="Checked against the file" />
      </Form>
      <div className="row">{skip}</div>
    </div>
  );
}

export function ContractReview(props: LayoutReviewProps): ReactNode {
  const { id, documents = [] } = props.item;
  const enabled = useMay('review', 'all-sites');
  const query = useGet(`/documents/${documents[0]}/checks`, {}, { enabled });
  if (!enabled)
    return <Notice>A contract can read any site's rows, so a reviewer with access to all sites confirms it.</Notice>;
  const skip = (
    <FormButton
      label="Skip"
      title={`Skip ${counted(documents.length, 'file')}`}
      description="Nothing from them will count. The decision can be undone."
      submit="Skip"
      done="Skipped."
      onSubmit={({ reason }) => api.post('/decisions', { items: [id], choice: 'skip', reason })}
      onDone={props.onDecided}
    >
      <ReasonField />
    </FormButton>
  );
  return (
    <Card>
      <Loaded query={query}>{(held) => <Review key={held.sha256} {...props} held={held} skip={skip} />}</Loaded>
    </Card>
  );
}
