import { type ReactNode, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Item } from '../../../domain/review/item.ts';
import type { ChoiceEffect } from '../../../queries/choice-effect.ts';
import type { Candidate } from '../../../queries/item-detail.ts';
import { api } from '../../api.ts';
import { counted } from '../../format.ts';
import { ErrorNotice, Form, TextField, type Values } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';
import { useSettled } from '../pickers.tsx';
import { AnswerFields, type Given, isComplete, knownOf } from './answer-fields.tsx';
import { EffectInBrief, EffectInFull } from './effect.tsx';
import { useKeys } from './keys.ts';
import { sharedSuggestions } from './offers.ts';
import { choiceName, meaningOf } from './wording.ts';

export interface Decided {
  items: string[];
  choice: string;
}

interface DecisionProps {
  /** They all get the same answer. */
  items: [Item, ...Item[]];
  choices: string[];
  /** Those that are known already. Any other is asked for once it is chosen. */
  effects?: ChoiceEffect[];
  record?: Candidate;
  /** False shows the choices to someone who cannot make them. */
  allowed: boolean;
  onDecided(decided: Decided): void;
}

export function Decision({ items, choices, effects = [], record, allowed, onDecided }: DecisionProps): ReactNode {
  const [{ choice, given }, setAnswer] = useState<{ choice: string; given: Given }>({ choice: '', given: {} });
  const fields = useRef<HTMLDivElement>(null);
  const group = useId();
  const ids = items.map(({ id }) => id);

  const choose = (chosen: string): void => setAnswer({ choice: chosen, given: knownOf(chosen, record) });
  const chooseByKey = (chosen: string) => (): void => {
    flushSync(() => choose(chosen));
    fields.current?.querySelector<HTMLElement>('input, select')?.focus();
  };
  useKeys(Object.fromEntries(choices.map((each, index) => [index + 1, chooseByKey(each)])));

  // An effect is shown only for the answer exactly as it now stands.
  const { another, ...supposed } = given;
  const asked = { choice, ...supposed };
  const known = effects.find((each) => each.choice === choice);
  const settled = useSettled(asked);
  const ready = choice !== '' && !known && isComplete(choice, given) && settled === asked;
  const query = useGet(`/items/${ids.join()}/effect`, settled, { enabled: ready });
  const effect = known ?? (ready && !query.error ? query.data : undefined);

  async function decide({ reason }: Values): Promise<void> {
    const { value, name, region, activity } = given;
    const meter = choice === 'add-meter' ? { meter: name, region, activity, another } : undefined;
    await api.post('/decisions', { items: ids, choice, reason, value, meter });
    onDecided({ items: ids, choice });
  }

  const answer = (
    <>
      <fieldset className="choices">
        <legend>{allowed ? 'Your decision' : 'The choices'}</legend>
        {choices.map((each, index) => {
          const brief = each === choice ? effect : effects.find((one) => one.choice === each);
          return (
            <label key={each}>
              <span className="choice-name">
                <input type="radio" name={group} checked={each === choice} onChange={() => choose(each)} />
                <strong>{choiceName(each)}</strong>
                <kbd>{index + 1}</kbd>
              </span>
              <small>{meaningOf(each, items[0])}</small>
              {brief && <EffectInBrief effect={brief} />}
              {each === choice && ready && query.isPending && (
                <span className="effect" aria-busy="true">
                  Working out the effect…
                </span>
              )}
            </label>
          );
        })}
      </fieldset>
      <div ref={fields} className="stack">
        <AnswerFields
          {...{ choice, record, given }}
          suggestions={sharedSuggestions(items)}
          onChange={(change) => setAnswer((now) => ({ ...now, given: { ...now.given, ...change } }))}
        />
        {ready && <ErrorNotice error={query.error} />}
        {effect && <EffectInFull effect={effect} />}
        {allowed && (
          <TextField label="Reason" name="reason" required maxLength={2000} hint="Kept with your name, for good." />
        )}
      </div>
    </>
  );
  if (!allowed) return answer;
  return (
    <Form
      submit={ids.length > 1 ? `Decide ${counted(ids.length, 'item')}` : 'Decide'}
      disabled={!effect}
      onSubmit={decide}
    >
      {answer}
    </Form>
  );
}
