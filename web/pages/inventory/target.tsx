// Each year's emissions as a bar, against a mark for the path to the target.
import './inventory.css';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { caveatsOf } from '../../../domain/inventory/amounts.ts';
import type { TargetPath } from '../../../queries/target.ts';
import { tonnes } from '../../format.ts';
import { Card, Loaded } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useGet } from '../../queries.ts';

function Years({ years }: TargetPath): ReactNode {
  const most = Math.max(1, ...years.flatMap(({ path, kgCo2e }) => [Number(path), Number(kgCo2e)]));
  const along = (kg: string | null): string => `${(Math.max(0, Number(kg)) / most) * 100}%`;
  // A far target would fill the page with years in which nothing has happened.
  const shown = years.filter((_, index) => index === years.length - 1 || index < 7 || years[index - 2]?.kgCo2e);
  return (
    <ol className="target-path">
      {shown.map((each) => (
        <li key={each.year}>
          {each.kgCo2e ? <Link to={paths.inventory({ year: each.year })}>{each.year}</Link> : <span>{each.year}</span>}
          <span className="track" aria-hidden="true">
            <span className={each.months < 12 ? 'emitted so-far' : 'emitted'} style={{ width: along(each.kgCo2e) }} />
            <span className="mark" style={{ left: along(each.path) }} />
          </span>
          <span>
            {each.kgCo2e && <strong>{tonnes(each.kgCo2e)} t, </strong>}
            <span className="muted">{[`path ${tonnes(each.path)} t`, ...caveatsOf(each)].join(', ')}</span>
          </span>
        </li>
      ))}
    </ol>
  );
}

/** Nothing, until a target is set. */
export function TargetCard({ action }: { action?: ReactNode }): ReactNode {
  const query = useGet('/target');
  if (query.isPending) return null;
  return (
    <Loaded query={query}>
      {({ target }) =>
        target && (
          <Card title="The path to the target" description={target.name} actions={action}>
            <p>{target.standing}</p>
            <Years {...target} />
            {target.recalculated && (
              <small>The base year is recalculated, so every year is on today's structure.</small>
            )}
          </Card>
        )
      }
    </Loaded>
  );
}
