// Dcycle's settings as a form, with a field for each site and activity in the scope.
import type { ReactNode } from 'react';
import { dcycleTypeOf } from '../../../domain/handoff/dcycle.ts';
import { traitsOf } from '../../../domain/meters/activity.ts';
import { unique } from '../../../domain/shared/collections.ts';
import { nameKey } from '../../../domain/shared/names.ts';
import type { DcycleSettings } from '../../../domain/sources/connections.ts';
import type { Meters } from '../../../queries/settings.ts';
import { activityLabel, unitName } from '../../format.ts';
import { Checkbox, Loaded, TextField, type Values } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';
import { SecretField } from '../sources/connection-parts.tsx';

/** The values whose names start with this, by the rest of their names. */
const under = (values: Values, prefix: string): Values =>
  Object.fromEntries(
    Object.entries(values).flatMap(([name, value]) =>
      name.startsWith(prefix) ? [[name.slice(prefix.length), value?.trim()]] : [],
    ),
  );

export function dcycleSettingsOf(values: Values): object {
  const { organization, user, secret, url } = values;
  const mapped = unique(Object.keys(under(values, 'unit:')).map((name) => name.split(':')[0] ?? ''));
  const activities = mapped.map((activity) => [
    activity,
    {
      type: dcycleTypeOf(activity),
      units: under(values, `unit:${activity}:`),
      fuel: values[`fuel:${activity}`]?.trim(),
      supplier: values[`supplier:${activity}`]?.trim(),
    },
  ]);
  return {
    organization: organization?.trim(),
    user: user?.trim(),
    secret,
    url,
    facilities: under(values, 'site:'),
    activities: Object.fromEntries(activities),
    leaveOut: Object.keys(under(values, 'leave:')),
  };
}

function ActivityFields({ activity, settings }: { activity: string; settings?: DcycleSettings }): ReactNode {
  const how = settings?.activities[activity];
  const label = activityLabel(activity);
  if (!dcycleTypeOf(activity))
    return (
      <Checkbox
        label={`Leave out: ${label}, which Dcycle would count as Scope 1`}
        name={`leave:${activity}`}
        required
        defaultChecked={settings?.leaveOut.includes(activity)}
      />
    );
  return (
    <>
      <h3>{label}</h3>
      <div className="fields">
        {traitsOf(activity).units.map((unit) => (
          <TextField
            key={unit}
            label={`Unit id for ${unitName(unit)}`}
            name={`unit:${activity}:${unit}`}
            defaultValue={how?.units[unit]}
          />
        ))}
        {activity === 'electricity' ? (
          <TextField label="Supplier id" name={`supplier:${activity}`} defaultValue={how?.supplier} />
        ) : (
          <>
            <TextField label="Fuel id" name={`fuel:${activity}`} defaultValue={how?.fuel} />
            <input type="hidden" name={`supplier:${activity}`} value={how?.supplier ?? ''} />
          </>
        )}
      </div>
      <Checkbox
        label={`Leave out: ${label}`}
        name={`leave:${activity}`}
        defaultChecked={settings?.leaveOut.includes(activity)}
      />
    </>
  );
}

function Mapping({ meters, settings }: { meters: Meters['meters']; settings?: DcycleSettings }): ReactNode {
  const saved = Object.entries(settings?.facilities ?? {});
  const facilities = new Map(saved.map(([site, id]) => [nameKey(site), id]));
  const sites = new Map(
    [...saved.map(([site]) => site), ...meters.map(({ site }) => site)].map((site) => [nameKey(site), site]),
  );
  const activities = unique([
    ...meters.map(({ activity }) => activity),
    ...Object.keys(settings?.activities ?? {}),
    ...(settings?.leaveOut.filter((name) => name !== 'transport') ?? []),
  ]).sort();
  return (
    <>
      <h3>Each site's facility id</h3>
      <div className="fields">
        {[...sites].map(([key, site]) => (
          <TextField key={key} label={site} name={`site:${site}`} defaultValue={facilities.get(key)} />
        ))}
      </div>
      {activities.map((activity) => (
        <ActivityFields key={activity} activity={activity} settings={settings} />
      ))}
      <Checkbox
        label="Leave out: fuel used in vehicles, which Dcycle's invoices do not cover"
        name="leave:transport"
        defaultChecked={settings?.leaveOut.includes('transport')}
      />
    </>
  );
}

export function DcycleFields({ settings }: { settings?: DcycleSettings }): ReactNode {
  const query = useGet('/meters', { limit: 20_000 });
  return (
    <>
      <div className="fields">
        <TextField label="Organisation id" name="organization" required defaultValue={settings?.organization} />
        <TextField label="User id" name="user" required defaultValue={settings?.user} />
        <TextField label="Address" name="url" defaultValue={settings?.url ?? 'https://api.dcycle.io'} />
      </div>
      <SecretField required value={settings?.secret} holds="the API key" />
      <Loaded query={query}>{({ meters }) => <Mapping meters={meters} settings={settings} />}</Loaded>
    </>
  );
}
