import type { ReactNode } from 'react';
import type { Proposal } from '../../../../domain/bills/proposal.ts';
import { Button, Checkbox, Notice } from '../../../kit/index.ts';

interface QuestionsProps {
  questions: Proposal['questions'];
  accepted: readonly string[];
  onAccept(ids: string[]): void;
  /** The one whose candidates are boxed on the page. */
  shown: string | undefined;
  onShow(id: string | undefined): void;
}

export function Questions({ questions, accepted, onAccept, shown, onShow }: QuestionsProps): ReactNode {
  if (questions.length === 0) return null;
  return (
    <Notice tone="warning" title="Correct each doubt, or say that the proposal is right">
      {questions.map(({ id, message, lasting, candidates }) => (
        <fieldset key={id} className="bill-question">
          <legend>{message}</legend>
          <div className="row">
            <Checkbox
              label={lasting ? 'Right, for every bill of this layout' : 'Right, for this bill'}
              checked={accepted.includes(id)}
              onChange={({ target }) =>
                onAccept(target.checked ? [...accepted, id] : accepted.filter((each) => each !== id))
              }
            />
            {candidates.length > 0 && (
              <Button small aria-pressed={shown === id} onClick={() => onShow(shown === id ? undefined : id)}>
                Show on the page
              </Button>
            )}
          </div>
        </fieldset>
      ))}
    </Notice>
  );
}
