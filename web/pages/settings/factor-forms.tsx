// The ways to add a factor. Each ends by showing what it did to every month.
import { type ReactNode, useState } from 'react';
import type { Stated } from '../../../domain/emissions/stated-factors.ts';
import { decimal, times } from '../../../domain/shared/decimal.ts';
import type { Added } from '../../../queries/factor-effects.ts';
import { api } from '../../api.ts';
import { counted } from '../../format.ts';
import {
  ErrorNotice,
  FileButton,
  FormButton,
  FormDialog,
  QuantityField,
  SelectField,
  TextField,
  type Values,
} from '../../kit/index.ts';
import { useAction } from '../../queries.ts';
import { ActivityField, NamedMeterField, RegionField } from '../pickers.tsx';
import { Effects } from './factor-effects.tsx';

type Kind = Stated['kind'] | 'own';

const KINDS: Record<Kind, string> = {
  own: 'A factor for an activity and region',
  supplier: "A supplier's rate, for market-based Scope 2",
  residual: 'A residual mix, for market-based Scope 2',
  'co2-share': 'The share of CO₂ in a shielding gas',
};

function Own({ activity, onActivity }: { activity: string; onActivity(activity: string): void }): ReactNode {
  return (
    <>
      <ActivityField value={activity} onChange={onActivity} />
      <TextField label="Name" name="id" required hint="Such as grid-nsw-2026." />
      <TextField
        label="Version"
        name="version"
        type="number"
        min={0}
        required
        defaultValue={1}
        hint="A higher one replaces a lower."
      />
      <QuantityField label="kg CO₂e" name="kgCo2e" />
      <TextField label="For one" name="unit" required suggestions={['kWh', 'MWh', 'GJ', 'L', 'm3', 'kg']} />
      <SelectField
        label="Status"
        name="status"
        options={[
          ['final', 'Final'],
          ['provisional', 'Provisional'],
        ]}
      />
    </>
  );
}

export function AddFactor({ onAdded }: { onAdded(added: Added): void }): ReactNode {
  const [kind, setKind] = useState<Kind>('own');
  const [activity, setActivity] = useState('');
  const [region, setRegion] = useState('');
  function add({ version, renewable, ...values }: Values): Promise<Added> {
    if (kind === 'own') {
      const kgCo2e = values.kgCo2e && decimal(values.kgCo2e);
      return api.post('/factors', { factors: [{ ...values, kgCo2e, activity, region, version: Number(version) }] });
    }
    const mix = kind === 'residual' && { region, renewableShare: renewable && times(renewable, '0.01') };
    return api.post('/factors/stated', { ...values, ...mix, kind });
  }
  return (
    <FormButton
      wide
      variant="primary"
      icon="plus"
      label="Add a factor"
      title="Add a factor"
      description="Your own factors outrank the built-in ones. Approved versions do not move."
      submit="Add the factor"
      onSubmit={add}
      onDone={onAdded}
    >
      <SelectField
        label="Kind"
        options={Object.entries(KINDS)}
        value={kind}
        onChange={({ target }) => setKind(target.value as Kind)}
      />
      <div className="fields" key={kind}>
        {kind === 'own' || kind === 'residual' ? (
          <RegionField value={region} onChange={setRegion} />
        ) : (
          <NamedMeterField label="Meter" />
        )}
        {kind === 'own' && <Own activity={activity} onActivity={setActivity} />}
        {(kind === 'supplier' || kind === 'residual') && <QuantityField label="kg CO₂e per kWh" name="kgCo2e" />}
        {kind === 'residual' && (
          <QuantityField label="Renewable by law, % (optional)" name="renewable" required={false} />
        )}
        {kind === 'co2-share' && <QuantityField label="CO₂ by volume, %" name="percent" />}
        <TextField label="First day" name="from" type="date" required />
        <TextField label="Last day" name="to" type="date" required />
      </div>
      <TextField
        label="Source"
        name="source"
        required
        hint="Publisher, edition and table, or the supplier's statement."
      />
    </FormButton>
  );
}

/** Shows a table's effect before it is added. */
export function ImportFactors({ onAdded }: { onAdded(added: Added): void }): ReactNode {
  const trial = useAction((files: File[]) => api.upload('/factors/import', files, { dryRun: true }));
  return (
    <>
      <FileButton icon="upload" busy={trial.isPending} onFiles={trial.mutate}>
        Upload a table
      </FileButton>
      <ErrorNotice error={trial.error} />
      {trial.data && (
        <FormDialog
          wide
          title={`Add ${counted(trial.data.added, 'factor')}`}
          description="Nothing has been added yet. This is what it would do."
          submit="Add them"
          disabled={trial.data.added === 0}
          onSubmit={() => api.upload('/factors/import', trial.variables)}
          onDone={onAdded}
          onClose={trial.reset}
        >
          <Effects effects={trial.data.effects} />
        </FormDialog>
      )}
    </>
  );
}
