// The reviewer sees the page beside the proposal, corrects it by pointing, and confirms.

import { type ReactNode, useState } from 'react';
import { type Field, pointedAt, type Target, type Value } from '../../../../domain/bills/pointing.ts';
import type { Proposal } from '../../../../domain/bills/proposal.ts';
import type { Changes } from '../../../../domain/bills/template.ts';
import { counted } from '../../../../domain/shared/wording.ts';
import { api } from '../../../api.ts';
import {
  Button,
  Checkbox,
  Facts,
  Form,
  FormButton,
  Loaded,
  Notice,
  ReasonField,
  TextField,
} from '../../../kit/index.ts';
import { useMay } from '../../../session.ts';
import type { LayoutReviewProps } from '../layout-props.ts';
import { BillPage } from './bill-page.tsx';
import { Checks, Figures } from './figures.tsx';
import { FIELD_NAMES, useProposal } from './proposal.ts';
import { Questions } from './questions.tsx';
import { LayoutSettings, PointedQuantities, Products } from './settings.tsx';
import { TypedLines, typedCorrection } from './typed-lines.tsx';
import './bills.css';

interface FieldsProps {
  proposal: Proposal;
  pointing: Target | undefined;
  onPoint(field: Field | undefined): void;
}

const MOST_SHOWN = 3;

function Fields({ proposal: { marks, invoice, account, records }, pointing, onPoint }: FieldsProps): ReactNode {
  const whole: Partial<Record<Field, string>> = { invoice, account, corrects: records[0]?.corrects };
  return (
    <dl className="bill-fields">
      {(Object.entries(FIELD_NAMES) as [Field, string][]).map(([field, name]) => {
        const texts = [...new Set(marks.filter((mark) => mark.field === field).map(({ text }) => text))];
        const shown = whole[field] ?? texts.slice(0, MOST_SHOWN).join('; ') + (texts.length > MOST_SHOWN ? '; …' : '');
        return (
          <div key={field}>
            <dt>{name}</dt>
            <dd>
              <span className={shown ? undefined : 'muted'}>{shown || 'none'}</span>
              <Button
                small
                variant={pointing === field ? 'primary' : undefined}
                aria-label={`${pointing === field ? 'Cancel pointing' : 'Point'} at: ${name}`}
                onClick={() => onPoint(pointing === field ? undefined : field)}
              >
                {pointing === field ? 'Cancel' : 'Point'}
              </Button>
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

/** What the reviewer has said about the layout, which stays when they look at another of its bills. */
interface Answers {
  changes?: Changes;
  supplier?: string;
  accepted: string[];
  wholeLayout?: boolean;
}

interface ReviewProps extends LayoutReviewProps {
  document: string;
  answers: Answers;
  onAnswer(answers: Answers): void;
}

function Review({ item, onDecided, document, answers, onAnswer }: ReviewProps): ReactNode {
  const { changes, accepted, wholeLayout } = answers;
  const [pointing, setPointing] = useState<Target>();
  const [question, setQuestion] = useState<string>();
  const query = useProposal(document, changes);
  const mayDecide = useMay('review');
  const waiting = counted(item.documents?.length ?? 1, 'document');
  const change = (more: Changes): void => onAnswer({ ...answers, changes: { ...changes, ...more } });
  const decide = (choice: string, reason: string | undefined, correction?: object): Promise<unknown> =>
    api.post('/decisions', {
      items: [item.id],
      choice,
      reason,
      value: choice === 'confirm' ? document : undefined,
      correction,
    });
  const skip = (
    <FormButton
      label="Skip"
      title={`Skip ${waiting}`}
      description="Nothing from them will count. The decision can be undone."
      submit="Skip"
      done="Skipped."
      onSubmit={({ reason }) => decide('skip', reason)}
      onDone={onDecided}
    >
      <ReasonField />
    </FormButton>
  );

  function shown(proposal: Proposal): ReactNode {
    const { template, isNew, lacks, supplier, invoice, account, questions } = proposal;
    const accept = questions.flatMap(({ id }) => (accepted.includes(id) ? id : []));
    // The name moves no figure, so typing it does not read the bill again.
    const name = answers.supplier?.trim();
    const corrected = name && name !== supplier ? { ...changes, supplier: name } : changes;
    const candidates = pointing ? undefined : questions.find(({ id }) => id === question)?.candidates;
    const point = (value: Value): void => {
      if (template && pointing) change(pointedAt(template, pointing, value));
      setPointing(undefined);
    };
    return (
      <div className="bill-review">
        {template && <BillPage key={question} {...{ document, proposal, pointing, candidates }} onPoint={point} />}
        <div className="stack" aria-busy={query.isFetching}>
          <Figures proposal={proposal} />
          {mayDecide && (
            <Questions
              {...{ questions, accepted }}
              onAccept={(ids) => onAnswer({ ...answers, accepted: ids })}
              shown={question}
              onShow={setQuestion}
            />
          )}
          <Checks proposal={proposal} isAsked={mayDecide} />
          {template && mayDecide ? (
            <>
              {pointing === 'another-quantity' && <Notice title="Click the figure to add on the page" />}
              {pointing && pointing !== 'another-quantity' && (
                <Notice title={`Click the right value on the page: ${FIELD_NAMES[pointing]}`}>
                  {pointing === 'quantity' &&
                    'It replaces what was read. If the bill has no total, add the other figures next.'}
                </Notice>
              )}
              <TextField
                label="Supplier"
                value={answers.supplier ?? supplier}
                maxLength={200}
                onChange={({ target }) => onAnswer({ ...answers, supplier: target.value })}
              />
              <Fields {...{ proposal, pointing }} onPoint={setPointing} />
              <PointedQuantities template={template} onChange={change} />
              {template.quantities.length > 0 && (
                <div className="row">
                  <Button small onClick={() => setPointing(pointing ? undefined : 'another-quantity')}>
                    {pointing === 'another-quantity' ? 'Cancel adding' : 'Add another quantity'}
                  </Button>
                </div>
              )}
              <Products template={template} unknown={proposal.unknown} onChange={change} />
              <LayoutSettings template={template} onChange={change} />
              {!isNew && corrected && (
                <Checkbox
                  label="Correct the template too, and read its bills again"
                  checked={wholeLayout ?? false}
                  onChange={({ target }) => onAnswer({ ...answers, wholeLayout: target.checked })}
                />
              )}
            </>
          ) : (
            <Facts facts={{ Supplier: supplier, Invoice: invoice, Account: account }} />
          )}
          {mayDecide && (
            <>
              <Form
                submit={isNew ? `Confirm and read ${waiting}` : 'Confirm this document'}
                done={isNew ? 'The layout is saved.' : 'Confirmed.'}
                disabled={lacks !== undefined || accept.length < questions.length || query.isFetching || query.isError}
                onSubmit={({ reason }) => decide('confirm', reason, { template: corrected, accept, wholeLayout })}
                onDone={onDecided}
              >
                <ReasonField defaultValue="Checked against the bill" />
              </Form>
              <div className="row">
                <FormButton
                  wide
                  label="Type the figures"
                  title="Type the figures"
                  description="They count for this document alone, and no template is saved."
                  submit="Confirm"
                  done="Confirmed."
                  onSubmit={(values) =>
                    decide('confirm', values.reason, {
                      ...typedCorrection(values),
                      template: name ? { supplier: name } : undefined,
                    })
                  }
                  onDone={onDecided}
                >
                  <TypedLines proposal={proposal} />
                </FormButton>
                {skip}
              </div>
            </>
          )}
        </div>
      </div>
    );
  }

  return (
    <div className="stack bill-frame">
      <Loaded query={query}>{shown}</Loaded>
      {query.isError && mayDecide && !query.data && <div className="row">{skip}</div>}
      {changes && (
        <div className="row">
          <Button small variant="quiet" onClick={() => onAnswer({ accepted: [] })}>
            Undo my corrections
          </Button>
        </div>
      )}
    </div>
  );
}

export function LayoutReview(props: LayoutReviewProps): ReactNode {
  const { documents = [] } = props.item;
  const [index, setIndex] = useState(0);
  const [answers, setAnswers] = useState<Answers>({ accepted: [] });
  const document = documents[index % documents.length];
  return (
    <div className="stack">
      {documents.length > 1 && (
        <div className="row">
          <span className="muted">
            Document {(index % documents.length) + 1} of {documents.length} in this layout
          </span>
          <Button small onClick={() => setIndex(index + 1)}>
            Show another
          </Button>
        </div>
      )}
      {document && <Review key={document} {...props} {...{ document, answers }} onAnswer={setAnswers} />}
    </div>
  );
}
