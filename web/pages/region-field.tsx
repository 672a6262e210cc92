import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { COUNTRIES, countryName, GRIDS, STATES } from '../../domain/meters/places.ts';
import { type Location, locationOf, onlyGridOf, regionAt } from '../../domain/meters/regions.ts';
import { SelectField } from '../kit/index.ts';

type Choice = [value: string, label: string];

const BY_NAME = COUNTRIES.map((code): Choice => [code, countryName(code)]).sort(([, a], [, b]) => a.localeCompare(b));

interface Props {
  value: string;
  /** The region of the site's other meters, which fills the field when it becomes known. */
  usual?: string;
  activity?: string;
  /** For a factor, which may serve a whole country. */
  wide?: boolean;
  onChange(value: string): void;
}

/** The grids of a state come first. Their borders follow utilities, so any other of the country can be chosen too. */
function gridsAt({ country, state }: Location): string[] {
  const own = state?.grids ?? [];
  const others = Object.keys(GRIDS).filter((grid) => country === 'US' && grid.startsWith('US') && !own.includes(grid));
  return [...own, ...others];
}

export function RegionField({ value, usual, activity, wide, onChange }: Props): ReactNode {
  const adopt = useEffectEvent((region: string) => value || onChange(region));
  useEffect(() => {
    if (usual) adopt(usual);
  }, [usual]);
  const location = locationOf(value);
  const { country, state, grid } = location;
  const [states, grids] = [STATES[country], gridsAt(location)];
  const isPower = activity === 'electricity';
  const gridChoice = (code: string): Choice => [
    code,
    `${code.slice(-4)}: ${GRIDS[code]}${state && !state.grids.includes(code) ? ' (not usual here)' : ''}`,
  ];
  function chooseState(code: string): void {
    const chosen = states?.find((each) => each.code === code);
    onChange(regionAt({ country, state: chosen, grid: chosen && onlyGridOf(chosen) }));
  }
  return (
    <>
      <SelectField
        label="Country"
        required
        value={country}
        hint={usual && value && value !== usual ? `The site's other meters are in ${usual}.` : undefined}
        options={[['', 'Choose…'], ...(country && !COUNTRIES.includes(country) ? [country] : []), ...BY_NAME]}
        onChange={({ target }) => onChange(target.value)}
      />
      {states && (
        <SelectField
          label={country === 'CA' ? 'Province' : 'State'}
          required={isPower && !grid}
          value={state?.code ?? ''}
          options={[['', wide ? 'All' : 'Choose…'], ...states.map(({ code, name }): Choice => [code, name])]}
          onChange={({ target }) => chooseState(target.value)}
        />
      )}
      {grids.length > 0 && (wide || grid || (state && (isPower || !activity))) && (
        <SelectField
          label="Grid"
          required={isPower && country === 'US'}
          value={grid ?? ''}
          hint={
            country === 'US'
              ? "Each grid has its own factor for electricity. EPA's Power Profiler gives the grid for a ZIP code."
              : 'Each grid has its own factor for electricity. Off them, the national average stands in.'
          }
          options={[['', wide ? 'All' : country === 'US' ? 'Choose…' : 'None of these'], ...grids.map(gridChoice)]}
          onChange={({ target }) => onChange(regionAt({ ...location, grid: target.value || undefined }))}
        />
      )}
    </>
  );
}
