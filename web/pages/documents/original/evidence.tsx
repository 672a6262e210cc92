import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Place } from '../../../../domain/records/record.ts';
import { placeName } from '../../../../domain/shared/wording.ts';
import { When } from '../../../kit/index.ts';
import { paths } from '../../../paths.ts';
import { useMay } from '../../../session.ts';
import { Original } from './original.tsx';

interface Named {
  sha256: string;
  name: string;
  receivedAt: string;
}

export const DocumentLink = ({ document, record }: { document: Named; record?: number }): ReactNode =>
  useMay('read-evidence') ? (
    <Link to={paths.document(document.sha256, { record })}>{document.name}</Link>
  ) : (
    document.name
  );

interface EvidenceProps {
  record: { id?: number; place?: Place; document: Named };
  /** What it is the source of, where two are shown. */
  of?: string;
  compact?: boolean;
}

/** Where a record was read, with the original in view. */
export function Evidence({ record: { id, place, document }, of, compact }: EvidenceProps): ReactNode {
  const where = place && placeName(place);
  return (
    <figure className="stack tight">
      <figcaption className="original-caption">
        {of && <strong>{of}: </strong>}
        <DocumentLink document={document} record={id} />
        <span className="muted">
          {where && `, ${where}`} · received <When at={document.receivedAt} />
        </span>
      </figcaption>
      <Original
        document={document.sha256}
        label={[of, document.name].filter(Boolean).join(': ')}
        place={place}
        compact={compact}
      />
    </figure>
  );
}
