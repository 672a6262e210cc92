// Where a chase for missing data leads: one small page, for someone who stands at the meter with a phone.
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { periodName } from '../../../domain/shared/wording.ts';
import { api } from '../../api.ts';
import { ErrorNotice, FileButton, Loaded, Notice, Toaster } from '../../kit/index.ts';
import { useAction, useGet } from '../../queries.ts';
import { Door } from '../../shell/sign-in.tsx';
import { ImportOutcomes } from '../documents/import-outcomes.tsx';
import { Figure } from './figure.tsx';
import './send.css';

const MOST_SHOWN = 50;

export function SendPage({ period }: { period: string }): ReactNode {
  const query = useGet(`/periods/${encodeURIComponent(period)}/missing`, { whose: 'mine', limit: MOST_SHOWN });
  const upload = useAction((files: File[]) => api.upload('/imports', files));
  return (
    <div className="send">
      <Door title={`Figures for ${periodName(period)}`}>
        <Loaded query={query}>
          {({ meters, page }) => (
            <>
              {meters.length === 0 ? (
                <Notice tone="good">
                  Nothing more is needed from you, unless you have other bills for this month.
                </Notice>
              ) : (
                <p>If you have the bill, send that. Otherwise, type the figure below.</p>
              )}
              {/* One receipt fills a tank's month, and there may be more. */}
              <FileButton camera variant="primary" busy={upload.isPending} onFiles={upload.mutate}>
                Photograph a bill
              </FileButton>
              <FileButton multiple icon="upload" busy={upload.isPending} onFiles={upload.mutate}>
                Choose a file
              </FileButton>
              <ErrorNotice error={upload.error} />
              {upload.data && <ImportOutcomes {...upload.data} />}
              {meters.map((lacking) => (
                <Figure key={`${lacking.meter} ${lacking.gaps[0]?.start}`} {...lacking} open={meters.length === 1} />
              ))}
              {page.total > meters.length && <p className="muted">More are shown once these are in.</p>}
            </>
          )}
        </Loaded>
        <Link to={`/periods/${encodeURIComponent(period)}`}>Open the month in Closebook</Link>
      </Door>
      <Toaster />
    </div>
  );
}
