// What an approver did to the figures themselves.
import type { ReactNode } from 'react';
import { type OwnWork, ownWorkLine } from '../../../domain/audit/own-work.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { Loaded, Notice } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';
import './audit.css';

const MOST_OPEN = 5;

const items = (work: readonly OwnWork[]): ReactNode => (
  <ul className="audit-work">
    {work.map((each) => (
      <li key={each.at + each.what}>{ownWorkLine(each)}</li>
    ))}
  </ul>
);

export const OwnWorkList = ({ work }: { work: readonly OwnWork[] }): ReactNode => (
  <>
    {items(work.slice(0, MOST_OPEN))}
    {work.length > MOST_OPEN && (
      <details>
        <summary>{work.length - MOST_OPEN} more</summary>
        {items(work.slice(MOST_OPEN))}
      </details>
    )}
  </>
);

/** For whoever is about to submit or approve. */
export function OwnWorkNotice({ subject }: { subject: string }): ReactNode {
  return (
    <Loaded query={useGet(`/audit/${subject}/own-work`)}>
      {({ ownWork }) =>
        groupsOf(ownWork, ({ by }) => by.id).map((own) => (
          <Notice key={own[0].by.id} title={`If ${own[0].by.name} approves, the version states their own work`}>
            <OwnWorkList work={own} />
          </Notice>
        ))
      }
    </Loaded>
  );
}
