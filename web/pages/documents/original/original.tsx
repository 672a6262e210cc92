// A place in an original: its page with a box, or its row among its neighbours.
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Place } from '../../../../domain/records/record.ts';
import { capitalised, placeName } from '../../../../domain/shared/wording.ts';
import { Button, type Highlight, Loading, PageView } from '../../../kit/index.ts';
import { useGet } from '../../../queries.ts';
import { useMay } from '../../../session.ts';
import './original.css';
import { Rows } from './rows.tsx';

interface OriginalProps {
  /** Its SHA-256. */
  document: string;
  /** What a screen reader calls it. */
  label: string;
  place?: Place;
  /** The places of other records, drawn faintly. */
  others?: readonly Place[];
  /** Only the surroundings of the place. */
  compact?: boolean;
}

function Pages({ document, label, place, others = [], compact, pages }: OriginalProps & { pages: number }): ReactNode {
  const [page, setPage] = useState(place?.page ?? 1);
  const [close, setClose] = useState(Boolean(compact && place?.box));
  const frame = useRef<HTMLElement>(null);
  const boxOn = (each: Place | undefined): Highlight['box'][] => (each?.page === page && each.box ? [each.box] : []);
  const [box] = boxOn(place);
  const faint = new Map(others.flatMap(boxOn).map((each) => [`${each}`, { box: each, faint: true }]));
  faint.delete(`${box}`);

  const [across, down] = box ? [box[0] + box[2] / 2, box[1] + box[3] / 2] : [0, 0];
  useEffect(() => {
    const view = frame.current as HTMLElement;
    // The picture has its size only once it has loaded, and another after each zoom.
    const observer = new ResizeObserver(() =>
      view.scrollTo(across * view.scrollWidth - view.clientWidth / 2, down * view.scrollHeight - view.clientHeight / 2),
    );
    observer.observe(view.firstElementChild as Element);
    return () => observer.disconnect();
  }, [across, down]);

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <section ref={frame} className="original-page" aria-label={label} tabIndex={0}>
        <div className={close ? 'close' : undefined}>
          <PageView document={document} page={page} boxes={[...faint.values(), ...(box ? [{ box }] : [])]} />
        </div>
      </section>
      <div className="original-bar no-print">
        <span>
          Page {page} of {pages}
        </span>
        <Button small variant="quiet" onClick={() => setClose(!close)}>
          {close ? 'Fit the width' : 'Zoom in'}
        </Button>
        {pages > 1 && (
          <>
            <Button
              small
              icon="left"
              aria-label="Previous page"
              disabled={page === 1}
              onClick={() => setPage(page - 1)}
            />
            <Button
              small
              icon="right"
              aria-label="Next page"
              disabled={page >= pages}
              onClick={() => setPage(page + 1)}
            />
          </>
        )}
      </div>
    </>
  );
}

function Shown(props: OriginalProps): ReactNode {
  const { document, label, place, compact } = props;
  const { data, error } = useGet(`/documents/${document}/pages`, {}, { staleTime: Infinity });
  if (!data) return error ? <p className="original-note">{error.message}</p> : <Loading />;
  return data.pages > 0 ? <Pages {...props} pages={data.pages} /> : <Rows {...{ document, label, place, compact }} />;
}

export function Original(props: OriginalProps): ReactNode {
  const { document, place } = props;
  const where = place && placeName(place);
  return (
    <div className={props.compact ? 'original compact' : 'original'}>
      {useMay('read-evidence') ? (
        <Shown key={`${document} ${JSON.stringify(place)}`} {...props} />
      ) : (
        <p className="original-note">
          Your role cannot open originals. {where && `${capitalised(where)} holds this record.`}
        </p>
      )}
      {(place?.text || place?.path) && (
        <p className="original-note">
          {place.text && <q>{place.text}</q>} {place.path && <code>{place.path}</code>}
        </p>
      )}
    </div>
  );
}
