// The reviewer sees the page beside the proposal, corrects it by pointing, and confirms.

import { type ReactNode, useState } from 'react';
import type { Proposal } from '../../../../domain/bills/proposal.ts';
import type { Template } from '../../../../domain/bills/template.ts';
import { counted } from '../../../../domain/shared/wording.ts';
import { api } from '../../../api.ts';
import { Button, Facts, Form, FormButton, Loaded, Notice, ReasonField, TextField } from '../../../kit/index.ts';
import { useMay } from '../../../session.ts';
import type { LayoutReviewProps } from '../layout-props.ts';
import { BillPage } from './bill-page.tsx';
import { Checks, Figures } from './figures.tsx';
import { type Changes, FIELD_NAMES, type Field, pointedAt, useProposal, type Value } from './proposal.ts';
import { LayoutSettings, PointedQuantities, Products } from './settings.tsx';
import { TypedLines, typedCorrection } from './typed-lines.tsx';
import './bills.css';

interface FieldsProps {
  proposal: Proposal;
  pointing: Field | undefined;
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

const settingsOf = ({ id: _, ...settings }: Template): Changes => settings;

function Review({ item, onDecided, document }: LayoutReviewProps & { document: string }): ReactNode {
  const [changes, setChanges] = useState<Changes>();
  const [pointing, setPointing] = useState<Field>();
  const query = useProposal(document, changes);
  const mayDecide = useMay('review');
  const waiting = counted(item.documents?.length ?? 1, 'document');
  const change = (more: Changes): void => setChanges({ ...changes, ...more });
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
    const { template, isNew, lacks, supplier, invoice, account } = proposal;
    const point = (value: Value): void => {
      if (template && pointing) change(pointedAt(template, pointing, value, !changes?.quantities));
      setPointing(undefined);
    };
    return (
      <div className="bill-review">
        {template && <BillPage {...{ document, proposal, pointing }} onPoint={point} />}
        <div className="stack" aria-busy={query.isFetching}>
          <Figures proposal={proposal} />
          <Checks proposal={proposal} />
          {template && mayDecide ? (
            <>
              {pointing && (
                <Notice title={`Click the right value on the page: ${FIELD_NAMES[pointing]}`}>
                  {pointing === 'quantity' && 'If the bill prints bands and no total, point at each in turn.'}
                </Notice>
              )}
              <TextField
                label="Supplier"
                defaultValue={supplier}
                maxLength={200}
                onBlur={({ target: { value } }) => value.trim() && value !== supplier && change({ supplier: value })}
              />
              <Fields {...{ proposal, pointing }} onPoint={setPointing} />
              <PointedQuantities template={template} onChange={change} />
              <Products template={template} unknown={proposal.unknown} onChange={change} />
              <LayoutSettings template={template} onChange={change} />
            </>
          ) : (
            <Facts facts={{ Supplier: supplier, Invoice: invoice, Account: account }} />
          )}
          {mayDecide && (
            <>
              <Form
                submit={isNew ? `Confirm and read ${waiting}` : 'Confirm this document'}
                done={isNew ? 'The layout is saved.' : 'Confirmed.'}
                disabled={lacks !== undefined || query.isFetching || query.isError}
                onSubmit={({ reason }) =>
                  decide('confirm', reason, changes && template && { template: settingsOf(template) })
                }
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
                  onSubmit={(values) => decide('confirm', values.reason, typedCorrection(values))}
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
          <Button small variant="quiet" onClick={() => setChanges(undefined)}>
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
      {document && <Review key={document} {...props} document={document} />}
    </div>
  );
}
