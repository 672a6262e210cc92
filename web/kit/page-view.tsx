import { type ReactNode, useState } from 'react';
import type { Place } from '../../domain/records/record.ts';
import { apiUrl } from '../api.ts';
import { Loading, Notice } from './feedback.tsx';

export interface Highlight {
  /** Left, top, width and height, as fractions of the page. */
  box: NonNullable<Place['box']>;
  label?: string;
  /** Drawn faintly, beside the box that matters now. */
  faint?: boolean;
}

interface PageViewProps {
  /** The document's SHA-256. */
  document: string;
  page: number;
  boxes?: readonly Highlight[];
  /** Laid over the page, which is their positioned parent. */
  children?: ReactNode;
}

const percent = (fraction: number): string => `${fraction * 100}%`;

/** A page of an original, with boxes drawn on it. */
export function PageView({ document, page, boxes = [], children }: PageViewProps): ReactNode {
  const src = apiUrl(`/documents/${document}/pages/${page}`);
  const [settled, setSettled] = useState({ src: '', failed: false });
  const ready = settled.src === src;
  if (ready && settled.failed) return <Notice tone="warning">Page {page} of this document cannot be shown.</Notice>;
  return (
    <div className="page-view">
      {!ready && <Loading />}
      <img
        src={src}
        hidden={!ready}
        draggable={false}
        alt={`Page ${page} of the original`}
        onLoad={() => setSettled({ src, failed: false })}
        onError={() => setSettled({ src, failed: true })}
      />
      {ready &&
        boxes.map(({ box, label, faint }) => (
          <mark
            key={`${box}${label}`}
            className={faint ? 'faint' : undefined}
            style={{ left: percent(box[0]), top: percent(box[1]), width: percent(box[2]), height: percent(box[3]) }}
          >
            {label && <span>{label}</span>}
          </mark>
        ))}
      {ready && children}
    </div>
  );
}
