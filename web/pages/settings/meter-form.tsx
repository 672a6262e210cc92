import { type ReactNode, useState } from 'react';
import { isMetered } from '../../../domain/meters/activity.ts';
import { isCalled } from '../../../domain/meters/former-names.ts';
import type { Alias, Meter } from '../../../domain/meters/meter.ts';
import { nameKey } from '../../../domain/shared/names.ts';
import { Refusal } from '../../../domain/shared/refusal.ts';
import { api } from '../../api.ts';
import { activityLabel, listed } from '../../format.ts';
import { Button, Checkbox, FormDialog, Notice, SelectField, TextField, type Values } from '../../kit/index.ts';
import { ActivityField, SiteField, TimeZoneField, useMetersAt } from '../pickers.tsx';
import { RegionField } from '../region-field.tsx';
import { MeterTerms } from './meter-terms.tsx';

function Aliases({ aliases, onChange }: { aliases: Alias[]; onChange(aliases: Alias[]): void }): ReactNode {
  const edit = (at: number, field: keyof Alias) => ({
    value: aliases[at]?.[field] ?? '',
    onChange: ({ target }: { target: { value: string } }) =>
      onChange(
        aliases.map((alias, index) => (index === at ? { ...alias, [field]: target.value || undefined } : alias)),
      ),
  });
  return (
    <>
      {[...aliases.keys()].map((at) => (
        <div className="fields" key={at}>
          <TextField label={`Other name ${at + 1}`} hint="Clear it to remove it." {...edit(at, 'name')} />
          <TextField label="Used from (optional)" type="date" {...edit(at, 'from')} />
          <TextField label="Used until (optional)" type="date" {...edit(at, 'to')} />
        </div>
      ))}
      <div className="row">
        <Button small icon="plus" onClick={() => onChange([...aliases, { name: '' }])}>
          Add a serial number, NMI or other name
        </Button>
      </div>
    </>
  );
}

/** The API changes a meter that it knows, so a name typed for a new one must not be in use. */
async function requireNew(name: string): Promise<void> {
  const { meters } = await api.get('/meters', { search: name, limit: 1000 });
  const same = meters.find((meter) => isCalled(meter, name));
  if (same)
    throw new Refusal('already-exists', `${same.site} already has a meter called ${same.meter}. Choose another name.`);
}

export function MeterDialog({ meter, onClose }: { meter?: Meter; onClose(): void }): ReactNode {
  const [site, setSite] = useState(meter?.site ?? '');
  const [region, setRegion] = useState(meter?.region ?? '');
  const [activity, setActivity] = useState(meter?.activity ?? '');
  const [aliases, setAliases] = useState(meter?.aliases ?? []);
  const neighbours = useMetersAt(site);
  const moves = meter !== undefined && nameKey(site) !== nameKey(meter.site);
  const beside = neighbours
    .filter((other) => other.activity === activity && other.meter !== meter?.meter)
    .map((other) => other.meter);

  async function save({
    name = '',
    from,
    to = null,
    account = null,
    owner = null,
    timeZone = null,
    use,
    occasional,
    entity = null,
    share = null,
    parent = null,
    whose = null,
  }: Partial<Record<keyof Values, string | null>>): Promise<unknown> {
    if (!meter) await requireNew(name ?? '');
    const typed = {
      site,
      region,
      activity,
      from: from ?? '',
      to,
      account,
      owner,
      timeZone,
      use: use ?? undefined,
      occasional: Boolean(occasional),
      entity,
      share,
      parent,
      whose,
    };
    return api.post('/meters', {
      move: moves,
      meters: [{ ...typed, meter: name ?? '', aliases: aliases.filter((alias) => alias.name) }],
    });
  }
  return (
    <FormDialog
      wide
      title={meter ? `Change ${meter.meter}` : 'Add a meter'}
      description="A meter is one supply at a site: electricity, gas, a fuel tank or a fuel card."
      submit="Save the meter"
      done="The meter is saved."
      onSubmit={save}
      onClose={onClose}
    >
      <div className="fields">
        <TextField
          label="Meter"
          name="name"
          required
          readOnly={Boolean(meter)}
          defaultValue={meter?.meter}
          hint="As bills name it, or a name of your own."
        />
        <SiteField label="Site" required value={site} onChange={setSite} />
        <RegionField activity={activity} value={region} usual={neighbours[0]?.region} onChange={setRegion} />
        <ActivityField value={activity} onChange={setActivity} />
        <TextField label="In scope from" name="from" type="date" required defaultValue={meter?.from} />
        <TextField label="Until (optional)" name="to" type="date" defaultValue={meter?.to ?? ''} />
        <TextField
          label="Account (optional)"
          name="account"
          defaultValue={meter?.account ?? ''}
          hint="Matches bills that name no meter."
        />
        <TextField
          label="Owner (optional)"
          name="owner"
          defaultValue={meter?.owner ?? ''}
          hint="The email address to remind."
        />
        <TimeZoneField label="Time zone (optional)" defaultValue={meter?.timeZone ?? ''} />
        <SelectField
          label="Use"
          name="use"
          defaultValue={meter?.use}
          options={[
            ['stationary', 'Stationary'],
            ['transport', 'Transport'],
          ]}
        />
      </div>
      {activity && !isMetered(activity) && (
        <Checkbox
          name="occasional"
          defaultChecked={meter?.occasional}
          label="Occasional: a month with no delivery is zero, not missing"
        />
      )}
      {moves && (
        <Notice tone="warning" title={`This changes the site of all of ${meter.meter}'s history`}>
          <p>To give {meter.site} another name, rename the site instead.</p>
          <Checkbox label={`It has always belonged to ${site || 'the other site'}`} required />
        </Notice>
      )}
      {!meter && beside.length > 0 && (
        <Notice tone="warning" title={`${activityLabel(activity)} at this site is already metered`}>
          If this is {listed(beside)} under another name, add that name there instead. If it lies inside one, make it a
          sub-meter.
        </Notice>
      )}
      <MeterTerms meter={meter} beside={beside} />
      <Aliases aliases={aliases} onChange={setAliases} />
    </FormDialog>
  );
}
