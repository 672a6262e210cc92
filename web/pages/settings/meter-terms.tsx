// Whose a meter is. It stays folded away for one that is simply ours.
import type { ReactNode } from 'react';
import type { Meter } from '../../../domain/meters/meter.ts';
import { unique } from '../../../domain/shared/collections.ts';
import { SelectField, TextField } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';

/** `beside` are the meters that it could lie inside. */
export function MeterTerms({ meter, beside }: { meter?: Meter; beside: string[] }): ReactNode {
  const known = useGet('/entities').data?.entities.map(({ entity }) => entity) ?? [];
  // Its own value is an option from the start, so that a save before the lists arrive keeps it.
  const among = (own: string | null | undefined, others: string[]): string[] =>
    unique([...(own ? [own] : []), ...others]);
  const entities = among(meter?.entity, known);
  return (
    <>
      {entities.length > 0 && (
        <SelectField
          label="Held by"
          name="entity"
          defaultValue={meter?.entity ?? ''}
          options={[['', 'The reporting company'], ...entities]}
        />
      )}
      <details open={Boolean(meter?.share ?? meter?.parent)}>
        <summary>A shared meter, or a sub-meter</summary>
        <div className="fields">
          <TextField
            label="Our share (%)"
            name="share"
            defaultValue={meter?.share ?? ''}
            hint="Such as 12.5, or 12.5; 20 from 2026-07-01."
          />
          <SelectField
            label="Lies inside"
            name="parent"
            hint="A sub-meter never adds to its parent."
            defaultValue={meter?.parent ?? ''}
            options={[['', 'No other meter'], ...among(meter?.parent, beside)]}
          />
          <SelectField
            label="The sub-meter is"
            name="whose"
            defaultValue={meter?.whose ?? ''}
            options={[
              ['', 'Ours'],
              ['tenant', "A tenant's, to be taken off"],
            ]}
          />
        </div>
      </details>
    </>
  );
}
