import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { groupsOf } from '../../../../domain/shared/collections.ts';
import type { Explanation } from '../../../../queries/explanation.ts';
import { api } from '../../../api.ts';
import { capitalised, counted, words } from '../../../format.ts';
import { Badge, FormButton, Icon, LinkButton, ReasonField, When } from '../../../kit/index.ts';
import { paths } from '../../../paths.ts';
import { useMay } from '../../../session.ts';
import { CAUSE_NAMES, movement } from './waterfall.tsx';

type Change = Explanation['changes'][number];
const FILES_NAMED = 6;

function Evidence({ records }: Pick<Change, 'records'>): ReactNode {
  const opens = useMay('read-evidence');
  // A meter file gives a record a day, and is named once.
  const files = groupsOf(records, ({ side, document }) => side + document);
  return (
    <ul className="evidence">
      {files.slice(0, FILES_NAMED).map(([{ id, name, document, file, side, receivedAt }]) => (
        <li key={side + document}>
          <Icon name="document" />
          <div>
            <small>{side === 'before' ? 'Before' : 'After'}</small>
            {opens ? <Link to={paths.document(document, { record: id })}>{capitalised(name)}</Link> : capitalised(name)}
            <small>
              {file}, received <When at={receivedAt} />
            </small>
          </div>
        </li>
      ))}
      {files.length > FILES_NAMED && <li>and {counted(files.length - FILES_NAMED, 'more file')}</li>}
    </ul>
  );
}

export function ChangeRow({ change, explanation }: { change: Change; explanation: Explanation }): ReactNode {
  const { id, cause, meter, sentence, kgCo2e, marketKgCo2e, records, reviewed, notes } = change;
  const { period, from, to } = explanation;
  const reviews = useMay('review');
  const views = { from: from.version ?? 'latest', to: to.version ?? 'latest' };
  return (
    <li className="stack tight">
      <div className="row spread">
        <Badge>{CAUSE_NAMES[cause]}</Badge>
        <strong className="numeric">
          {marketKgCo2e
            ? `${movement(marketKgCo2e)} kg CO₂e, market-based`
            : kgCo2e
              ? `${movement(kgCo2e)} kg CO₂e`
              : 'Not calculated'}
        </strong>
      </div>
      <p className="sentence">{sentence}</p>
      {records.length > 0 && <Evidence records={records} />}
      {reviewed.map(({ by, at, choice, reason }) => (
        <blockquote key={at + choice + reason}>
          {reason}
          <small>
            Reviewed by {by.name} ({words(choice).toLowerCase()}), <When at={at} />
          </small>
        </blockquote>
      ))}
      {notes.map(({ by, at, text }) => (
        <blockquote key={at}>
          {text}
          <small>
            Note by {by.name}, <When at={at} />
          </small>
        </blockquote>
      ))}
      <div className="row no-print">
        {cause !== 'scope' && (
          <LinkButton small to={paths.trace(period, meter, { version: to.version })}>
            Trace {meter}
          </LinkButton>
        )}
        {reviews && !from.submitted && (
          <FormButton
            small
            icon="plus"
            label="Add a note"
            title="Add a note"
            description={sentence}
            submit="Save the note"
            done="The note is added."
            onSubmit={({ text }) => api.post(`/periods/${period}/notes`, { change: id, text, ...views })}
          >
            <ReasonField label="Note" name="text" rows={3} />
          </FormButton>
        )}
      </div>
    </li>
  );
}
