import type { ReactNode } from 'react';
import { isMetered, traitsOf } from '../../../domain/meters/activity.ts';
import type { Span } from '../../../domain/shared/days.ts';
import { unitNames } from '../../../domain/shared/units.ts';
import { api } from '../../api.ts';
import { listed, spanName } from '../../format.ts';
import {
  ErrorNotice,
  FileButton,
  FormButton,
  Loading,
  QuantityField,
  ReasonField,
  SelectField,
  TextField,
} from '../../kit/index.ts';
import { useAction, useGet } from '../../queries.ts';
import { ImportOutcomes } from '../documents/import-outcomes.tsx';
import type { MeterRow } from '../periods/meters.tsx';

interface FigureProps {
  cell: MeterRow;
  /** The days that the form starts with. */
  days: Span;
  quality: 'actual' | 'estimated';
}

function EnterFigure({ cell: { meter, activity }, days, quality }: FigureProps): ReactNode {
  const metered = isMetered(activity);
  const what = quality === 'estimated' ? 'an estimate' : metered ? 'a reading' : 'a delivery';
  const description = {
    'an estimate': 'An actual figure for the same days takes its place, whenever it arrives.',
    'a reading': 'Give what was used over these days, not the number on the dial.',
    'a delivery': 'It counts beside the other deliveries of the month.',
  }[what];
  const { units } = traitsOf(activity);
  return (
    <FormButton
      label={`Enter ${what}`}
      title={`Enter ${what} for ${meter}`}
      description={description}
      submit="Save"
      done="The figure is saved."
      onSubmit={({ start, end = start, quantity, unit, reason }) =>
        api.post('/entries', { reason, records: [{ meter, start, end, quantity, unit, quality }] })
      }
    >
      <div className="fields">
        {metered ? (
          <>
            <TextField label="First day" name="start" type="date" required defaultValue={days.start} />
            <TextField label="Last day" name="end" type="date" required defaultValue={days.end} />
          </>
        ) : (
          <TextField label="Delivered on" name="start" type="date" required min={days.start} max={days.end} />
        )}
        <QuantityField />
        <SelectField label="Unit" name="unit" defaultValue={units[0]} options={unitNames(units)} />
      </div>
      <ReasonField label="Where the figure comes from" />
    </FormButton>
  );
}

function DeclareNil({ cell: { meter, activity, unit }, gaps }: { cell: MeterRow; gaps: Span[] }): ReactNode {
  const nil = { meter, quantity: '0', unit: unit ?? traitsOf(activity).units[0], quality: 'actual' };
  return (
    <FormButton
      label="Declare nil"
      title={`Declare nil for ${meter}`}
      description={`You state that nothing was ${isMetered(activity) ? 'used' : 'delivered'}: ${listed(gaps.map(spanName))}.`}
      submit="Save as nil"
      done="It is declared nil."
      onSubmit={({ reason }) =>
        api.post('/entries', { reason, records: gaps.map(({ start, end }) => ({ ...nil, start, end })) })
      }
    >
      <ReasonField />
    </FormButton>
  );
}

export function Entries({
  cell,
  period,
  expected,
  children,
}: {
  cell: MeterRow;
  period: string;
  expected: Span;
  children: ReactNode;
}): ReactNode {
  const { meter, activity, state } = cell;
  const upload = useAction((files: File[]) => api.upload('/imports', files));
  // The days that an estimate would fill are the days that have no figure.
  const proposal = useGet(
    `/periods/${period}/estimates`,
    { meter, quantity: 0, unit: traitsOf(activity).units[0] },
    { enabled: state === 'partial' },
  );
  if (proposal.isLoading) return <Loading />;
  const gaps: Span[] = state === 'missing' ? [expected] : (state === 'partial' && proposal.data?.records) || [];
  const days = gaps[0] ?? expected;
  // A late delivery would count beside its estimate, so deliveries have none.
  const estimable = isMetered(activity) && (gaps.length > 0 || state === 'failed');
  return (
    <div className="stack tight cell-entries">
      <h3>Add data</h3>
      {state === 'partial' && gaps.length > 0 && <p>No figure yet for {listed(gaps.map(spanName))}.</p>}
      <div className="row">
        <FileButton multiple icon="upload" busy={upload.isPending} onFiles={upload.mutate}>
          Upload
        </FileButton>
        <EnterFigure cell={cell} days={days} quality="actual" />
        {estimable && <EnterFigure cell={cell} days={days} quality="estimated" />}
        {gaps.length > 0 && <DeclareNil cell={cell} gaps={gaps} />}
        {children}
      </div>
      <ErrorNotice error={upload.error ?? proposal.error} />
      {upload.data && <ImportOutcomes {...upload.data} />}
    </div>
  );
}
