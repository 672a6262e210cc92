// The ways to add a factor. Each ends by showing what it did to every month.

import { type ReactNode, useState } from 'react';
import type { Factor } from '../../../domain/emissions/factor.ts';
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
  ReasonField,
  SelectField,
  TextField,
  type Values,
} from '../../kit/index.ts';
import { useAction } from '../../queries.ts';
import { ActivityField, NamedMeterField } from '../pickers.tsx';
import { RegionField } from '../region-field.tsx';
import { Outcome } from './factor-effects.tsx';

type Kind = Stated['kind'] | 'own';

const KINDS: Record<Kind, string> = {
  own: 'A factor for an activity and region',
  supplier: "A supplier's rate, for market-based Scope 2",
  residual: 'A residual mix, for market-based Scope 2',
  'green-power': 'A share of green power, for market-based Scope 2',
  'co2-share': 'The share of CO₂ in a shielding gas',
};

const GASES = { co2: 'CO₂', ch4: 'CH₄', n2o: 'N₂O' } as const;

/** The figures of an own factor, starting from those of the version that it replaces. */
const Figures = ({ from: old }: { from?: Factor }): ReactNode => (
  <>
    <QuantityField label="kg CO₂e" name="kgCo2e" defaultValue={old?.kgCo2e} />
    <TextField
      label="For one"
      name="unit"
      required
      defaultValue={old?.unit}
      suggestions={['kWh', 'MWh', 'GJ', 'L', 'm3', 'kg']}
    />
    <SelectField
      label="Status"
      name="status"
      defaultValue={old?.status}
      options={[
        ['final', 'Final'],
        ['provisional', 'Provisional'],
      ]}
    />
    {!old?.market && (
      <>
        <SelectField
          label="A fuel's energy is"
          name="calorificValue"
          defaultValue={old?.calorificValue}
          options={[
            ['', 'Gross, as on bills'],
            ['net', 'Net'],
          ]}
        />
        {Object.entries(GASES).map(([gas, name]) => (
          <QuantityField
            key={gas}
            label={`Of which ${name} (optional)`}
            hint="In kg CO₂e."
            name={gas}
            required={false}
            defaultValue={old?.gases?.[gas as keyof typeof GASES]}
          />
        ))}
        <QuantityField
          label="Biogenic CO₂ (optional)"
          hint="In kg. Reported apart."
          name="biogenicCo2"
          required={false}
          defaultValue={old?.biogenicCo2}
        />
      </>
    )}
  </>
);

function figuresIn({ kgCo2e, co2, ch4, n2o, biogenicCo2, calorificValue, ...rest }: Values): object {
  const plain = (value: string | undefined): string => decimal(value || '0');
  return {
    ...rest,
    kgCo2e: plain(kgCo2e),
    gases: co2 || ch4 || n2o ? { co2: plain(co2), ch4: plain(ch4), n2o: plain(n2o) } : undefined,
    biogenicCo2: biogenicCo2 ? plain(biogenicCo2) : undefined,
    calorificValue: calorificValue || undefined,
  };
}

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
      <Figures />
    </>
  );
}

interface Changing {
  factor: Factor;
  onDone(added: Added): void;
}

export function ReplaceFactor({ factor, onDone }: Changing): ReactNode {
  const { id, activity, region, use, owner, meter, market, renewableShare, unit, status } = factor;
  const kept = {
    id,
    activity,
    region,
    use,
    owner,
    meter,
    market,
    renewableShare,
    unit,
    status,
    version: factor.version + 1,
  };
  const isGreen = market === 'green-power';
  function replace({ percent, ...values }: Values): Promise<Added> {
    const share = percent && { renewableShare: times(percent, '0.01') };
    return api.post('/factors', { factors: [{ ...kept, ...figuresIn(values), ...share }] });
  }
  return (
    <FormButton
      small
      wide
      label="Replace"
      title={`Replace ${id}`}
      description={`Version ${kept.version} takes the place of version ${factor.version} on every day. Approved versions do not move.`}
      submit="Replace the factor"
      onSubmit={replace}
      onDone={onDone}
    >
      <div className="fields">
        {!isGreen && <Figures from={factor} />}
        {renewableShare && (
          <QuantityField
            label={isGreen ? 'Green power, %' : 'Renewable by law, %'}
            name="percent"
            defaultValue={times(renewableShare, 100)}
          />
        )}
        <TextField label="First day" name="from" type="date" required defaultValue={factor.from} />
        <TextField label="Last day" name="to" type="date" required defaultValue={factor.to} />
      </div>
      <TextField label="Source" name="source" required defaultValue={factor.source} />
    </FormButton>
  );
}

export const WithdrawFactor = ({ factor, onDone }: Changing): ReactNode => (
  <FormButton
    small
    danger
    label="Withdraw"
    title={`Withdraw ${factor.id}`}
    description="The next best factor serves in its place. Approved versions do not move."
    submit="Withdraw the factor"
    onSubmit={({ reason }) => api.post('/factors/withdraw', { factor: factor.id, reason })}
    onDone={onDone}
  >
    <ReasonField />
  </FormButton>
);

export function AddFactor({ onAdded }: { onAdded(added: Added): void }): ReactNode {
  const [kind, setKind] = useState<Kind>('own');
  const [activity, setActivity] = useState('');
  const [region, setRegion] = useState('');
  function add({ version, renewable, ...values }: Values): Promise<Added> {
    if (kind === 'own') {
      return api.post('/factors', { factors: [{ ...figuresIn(values), activity, region, version: Number(version) }] });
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
          <RegionField wide value={region} onChange={setRegion} />
        ) : (
          <NamedMeterField label="Meter" />
        )}
        {kind === 'own' && <Own activity={activity} onActivity={setActivity} />}
        {(kind === 'supplier' || kind === 'residual') && <QuantityField label="kg CO₂e per kWh" name="kgCo2e" />}
        {kind === 'residual' && (
          <QuantityField label="Renewable by law, % (optional)" name="renewable" required={false} />
        )}
        {kind === 'green-power' && <QuantityField label="Green power, %" name="percent" />}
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
          <Outcome {...trial.data} />
        </FormDialog>
      )}
    </>
  );
}
