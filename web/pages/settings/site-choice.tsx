import { type ReactNode, useState } from 'react';
import { unique } from '../../../domain/shared/collections.ts';
import { Checkbox, Loaded, SearchField, type Values } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';

const SHOWN = 50;

export const chosenSites = ({ sites }: Values): string[] | null => (sites ? JSON.parse(sites) : null);

/** All sites, or some from the scope's list. `chosenSites` reads the choice from the form. */
export function SiteChoice({ sites }: { sites: string[] | null }): ReactNode {
  const [all, setAll] = useState(sites === null);
  const [chosen, setChosen] = useState(sites ?? []);
  const [search, setSearch] = useState('');
  const query = useGet('/sites', { search: search || undefined, limit: SHOWN }, { keep: true });
  const toggle = (site: string): void =>
    setChosen(chosen.includes(site) ? chosen.filter((each) => each !== site) : [...chosen, site]);
  return (
    <fieldset className="site-choice stack tight">
      <legend>Sites</legend>
      <Checkbox label="All sites, also those added later" checked={all} onChange={() => setAll(!all)} />
      {!all && (
        <Loaded query={query}>
          {({ sites: found, page }) => {
            const names = found.map(({ site }) => site);
            return (
              <>
                {(search || page.total > SHOWN) && <SearchField label="Find a site" onSearch={setSearch} />}
                {unique([...names, ...chosen]).map((site) => (
                  <Checkbox
                    key={site}
                    label={site}
                    checked={chosen.includes(site)}
                    required={chosen.length === 0}
                    onChange={() => toggle(site)}
                  />
                ))}
                {page.total === 0 && <p className="muted">There is no such site. Sites are added with their meters.</p>}
              </>
            );
          }}
        </Loaded>
      )}
      {!all && <input type="hidden" name="sites" value={JSON.stringify(chosen)} />}
      <small>Submitting and approving need all sites.</small>
    </fieldset>
  );
}
