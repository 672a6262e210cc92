import type { ReactNode } from 'react';
import type { Decisions } from '../../../queries/items.ts';
import { Badge, Card, Empty, Loaded, PAGE_SIZE, Pager, When } from '../../kit/index.ts';
import { useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { UndoButton } from './undo.tsx';
import { choiceName, kindName, monthsOf } from './wording.ts';

type Made = Omit<Decisions['decisions'][number], 'undone'> & Partial<Pick<Decisions['decisions'][number], 'undone'>>;

/** What was decided, by whom and why. `final` is for an approved version, in which nothing can be undone. */
export function DecisionMade({ decision, final }: { decision: Made; final?: boolean }): ReactNode {
  const { item, question, choice, value, reason, by, at, undone } = decision;
  const undoable = useMay('review') && !undone && !final;
  return (
    <div className="decision-made">
      <div>
        <strong>{[choiceName(choice), value].filter(Boolean).join(': ')}</strong> {undone && <Badge>Undone</Badge>}
        <p>
          <q>{reason}</q>{' '}
          <small>
            {by.name}, <When at={at} />
          </small>
        </p>
        {undone && (
          <p>
            Undone: <q>{undone.reason}</q>{' '}
            <small>
              {undone.by.name}, <When at={undone.at} />
            </small>
          </p>
        )}
      </div>
      {undoable && (
        <div className="no-print">
          <UndoButton items={[item]} description={question} />
        </div>
      )}
    </div>
  );
}

export function History(): ReactNode {
  const [{ period, search, offset }, setFilters] = useFilters();
  const query = useGet('/decisions', { period, search, offset, limit: PAGE_SIZE }, { keep: true });
  return (
    <Card flush>
      <Loaded query={query}>
        {({ decisions, page }) => (
          <>
            {decisions.length === 0 && (
              <Empty title={period || search ? 'No decision matches' : 'Nothing has been decided yet'} />
            )}
            <ol className="decisions">
              {decisions.map((decision) => (
                <li key={decision.id}>
                  <div>
                    <small>{[kindName(decision.kind), monthsOf(decision)].filter(Boolean).join(' · ')}</small>
                    <p>{decision.question}</p>
                  </div>
                  <DecisionMade decision={decision} />
                </li>
              ))}
            </ol>
            <Pager page={page} offset={offset} onChange={(next) => setFilters({ offset: next })} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
