// The reviewer maps the table, answers what the file cannot settle, sees what would count, and confirms.

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Checks } from '../../../../api/routes/export-files.ts';
import type { Mapping } from '../../../../domain/contracts/mapping.ts';
import type { Question } from '../../../../domain/contracts/questions.ts';
import { api } from '../../../api.ts';
import { counted } from '../../../format.ts';
import {
  Button,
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
  TextArea,
  TextField,
} from '../../../kit/index.ts';
import { useGet } from '../../../queries.ts';
import { useMay } from '../../../session.ts';
import { Evidence } from '../../documents/original/evidence.tsx';
import { MeterField, useSettled } from '../../pickers.tsx';
import type { LayoutReviewProps } from '../layout-props.ts';
import { Categories, Comparison, SetAside } from './checks.tsx';
import { Mapper } from './mapper.tsx';
import { Results } from './results.tsx';
import './contracts.css';

function Answer({
  question: { id, text, options },
  value,
  onChange,
}: {
  question: Question;
  value: string;
  onChange(value: string): void;
}): ReactNode {
  if (/(^|-)meter$/.test(id) && options.length === 0)
    return <MeterField label={text} value={value} onChange={onChange} />;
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

function Review({ item, onDecided, held, skip }: LayoutReviewProps & { held: Checks; skip: ReactNode }): ReactNode {
  const { sha256, proposal, previous, categories } = held;
  const [answers, setAnswers] = useState<Record<string, string>>({});
  const [contract, setContract] = useState<string>();
  const [mapping, setMapping] = useState<Mapping | undefined>(proposal?.basedOn === null ? {} : undefined);
  const given = Object.entries(answers).filter(([, value]) => value.trim());
  // A contract that is written by hand has its answers in it, but for the meter of this one file.
  const ofFile = given.filter(([id]) => proposal?.questions.some((each) => each.id === id && each.path.length === 0));
  const typed =
    contract === undefined
      ? { answers: Object.fromEntries(given), mapping }
      : { answers: Object.fromEntries(ofFile), contract };
  const trial = useSettled(typed);
  const preview = useQuery({
    queryKey: ['contract-preview', sha256, trial],
    queryFn: () => api.post(`/documents/${sha256}/contract-preview`, trial),
    placeholderData: keepPreviousData,
    staleTime: 'static',
    gcTime: 0,
  });
  // A refused answer must stay in view, so that it can be changed.
  const [shown, setShown] = useState(preview.data);
  if (preview.data && preview.data !== shown) setShown(preview.data);
  const { asked = [], questions = [], findings = [], obstacles = [], problems = [], checks = null } = shown ?? {};
  // What is confirmed must be what was previewed.
  const current = trial === typed && preview.isSuccess && !preview.isFetching;
  const remarks = problems.filter(
    (problem) => ![...findings, ...obstacles, ...asked.map(({ text }) => text)].includes(problem),
  );
  const confirm = (reason?: string): Promise<unknown> =>
    api.post('/decisions', {
      items: [item.id],
      choice: 'confirm',
      reason,
      correction: { contract: shown?.yaml, answers: mapping ? {} : Object.fromEntries(ofFile), accept: findings },
    });
  return (
    <div className="stack" aria-busy={trial !== typed || preview.isFetching}>
      <Evidence record={{ document: held }} />
      {contract === undefined && mapping && shown?.table && (
        <Mapper table={shown.table} mapping={mapping} onChange={setMapping} />
      )}
      {contract === undefined && !mapping && (
        <div className="row">
          <Button onClick={() => setMapping({})}>Map the columns again</Button>
        </div>
      )}
      {asked
        .filter(({ path }) => contract === undefined || path.length === 0)
        .map((question) => (
          <Answer
            key={question.id}
            question={question}
            value={answers[question.id] ?? ''}
            onChange={(value) => setAnswers({ ...answers, [question.id]: value })}
          />
        ))}
      <ErrorNotice error={preview.error} />
      {contract !== undefined && questions.length > 0 && (
        <Notice tone="warning" title="The contract leaves this open">
          {questions.map(({ text }) => text).join('\n')}
        </Notice>
      )}
      {obstacles.length > 0 && (
        <Notice tone="bad" title="The file cannot be read like this">
          {obstacles.join('\n')}
        </Notice>
      )}
      {remarks.length > 0 && <Notice>{remarks.join('\n')}</Notice>}
      {shown ? <Results {...shown} /> : preview.isPending && <Loading />}
      <Comparison file={{ checks }} previous={previous} />
      <Categories changes={categories} />
      {checks && <SetAside {...checks} />}
      <details>
        <summary>The contract as it is stored</summary>
        <TextArea
          bare
          className="listing"
          label="The contract, as YAML"
          rows={20}
          spellCheck={false}
          value={contract ?? shown?.yaml ?? proposal?.yaml}
          onChange={({ target }) => setContract(target.value)}
        />
        {contract !== undefined && <Button onClick={() => setContract(undefined)}>Drop these edits</Button>}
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
