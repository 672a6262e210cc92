// A contract as a chain of SELECT statements. Each reads the rows that the one before left in `previous`.
import {
  type ColumnOrValue,
  type Contract,
  columnsOf,
  FIELDS,
  LEAVE_OUT,
  type Rows,
  type Step,
  seriesOf,
} from '../../../domain/contracts/contract.ts';
import type { Fate, StepRun } from '../../../domain/contracts/export-file.ts';
import { meaningQuestion, type Question } from '../../../domain/contracts/questions.ts';
import type { Layout } from './layout.ts';
import { type Forms, literal, macrosFor, named } from './sql.ts';

export interface SqlStep extends Pick<StepRun, 'layer' | 'name' | 'sql'> {
  /** What becomes of the rows that it leaves out. */
  drops: Fate;
  /** From here on, a source row may stand as one row for each month. */
  spreads?: boolean;
  custom?: boolean;
  /** For a lookup that asks: the values of `previous` that it lacks, and the question about each. */
  lacking?: { sql: string; ask(value: string): Question };
}

const list = (parts: readonly string[]): string => parts.join(',\n  ');
const fault = (when: string, column: string, cause: string): string =>
  `case when ${when} then ${literal(`column "${column}": `)} || ${cause} end`;
const unreadable = (text: string, as: string): string => `'cannot read "' || left(${text}, 60) || '" as a ${as}'`;
const lower = (column: string): string => `lower(${named(column)}::varchar)`;

function choose(column: string, values: Record<string, string>, otherwise: string): string {
  const cases = Object.entries(values).map(
    ([from, to]) => `\n    when ${literal(from.trim().toLowerCase())} then ${literal(to)}`,
  );
  return cases.length > 0 ? `case ${lower(column)}${cases.join('')}\n    else ${otherwise} end` : otherwise;
}

const condition = (rows: Rows): string =>
  'where' in rows
    ? `(${rows.where}\n)`
    : `coalesce(${lower(rows.column)}, '') in (${rows.in.map((value) => literal(value.toLowerCase())).join(', ') || 'null'})`;

function bodyOf(step: Step, { spread }: Layout): Partial<SqlStep> & { sql: string } {
  const { spellings, exclude, keep, lookup, months, periods, addUp, derive, once, prefer } = step;
  const headings = spread.map(({ name }) => named(name)).join(', ');
  if (spellings)
    return {
      sql: `select * replace (${choose(spellings.column, spellings.values, named(spellings.column))} as ${named(spellings.column)})\nfrom previous`,
    };
  // A row that a filter cannot judge, because a cell of it could not be read, stays to be flagged.
  if (exclude) return { sql: `select * from previous\nwhere (${condition(exclude)}) is not true` };
  if (keep) return { sql: `select * from previous\nwhere coalesce(${condition(keep)}, _fault is not null)` };
  if (lookup) {
    const { column, into, values, otherwise = 'flag' } = lookup;
    const value = choose(column, values, otherwise === 'keep' ? `${named(column)}::varchar` : 'null::varchar');
    const unknown = fault(
      `${named(column)} is not null and _found is null`,
      column,
      `'"' || left(${named(column)}::varchar, 60) || '" is not in the lookup'`,
    );
    const faults = ['flag', 'ask'].includes(otherwise) ? `\n  replace (coalesce(_fault, ${unknown}) as _fault)` : '';
    const kept = Object.values(values).includes(LEAVE_OUT)
      ? `\nwhere _found is distinct from ${literal(LEAVE_OUT)}`
      : '';
    return {
      sql: `select * exclude (_found${into === column ? `, ${named(into)}` : ''})${faults},\n  _found as ${named(into)}\nfrom (select *, ${value} as _found from previous)${kept}`,
    };
  }
  const unpivot = months ?? periods;
  if (unpivot) {
    const when = months
      ? `as_month(_part${months.year ? ` || ' ' || try_cast(${named(months.year)} as int)` : ''})`
      : `concat_ws(' ', ${periods?.with ? `${named(periods.with)}, ` : ''}_part)`;
    const bad = `case when as_number(_value) is null then 'column "' || _part || '": ' || ${unreadable('_value', 'number')} end`;
    return {
      spreads: true,
      sql: `select * exclude (_value) replace (coalesce(_fault, ${bad}) as _fault),\n  ${when} as ${named(unpivot.into)}, as_number(_value) as ${named(unpivot.value)}\nfrom previous unpivot (_value for _part in (${headings}))`,
    };
  }
  if (addUp) {
    const bad = `case when list_count(_values) < list_count([${headings}]) then 'an interval holds something other than a number' end`;
    return {
      sql: `select * exclude (_values, ${headings})\n  replace (coalesce(_fault, ${bad}) as _fault),\n  list_sum(_values) as ${named(addUp.into)}, list_count(_values) as _filled, len(_values) as _slots\nfrom (select *, list_transform([${headings}], lambda cell: as_number(cell)) as _values from previous)`,
    };
  }
  if (derive) {
    const entries = Object.entries(derive);
    const kept = `columns(lambda c: lower(c) not in (${entries.map(([name]) => literal(name.toLowerCase())).join(', ')}))`;
    return {
      custom: true,
      sql: `select ${list([kept, ...entries.map(([name, sql]) => `(${sql}\n  ) as ${named(name)}`)])}\nfrom previous`,
    };
  }
  if (once) {
    const per = once.per.map(named);
    return {
      drops: 'repeated',
      sql: `select * from previous\nqualify ${per[0]} is null or row_number() over (partition by ${per.join(', ')}, ${named(once.column)}, _fault order by _row${spread.length > 0 ? ', previous' : ''}) = 1`,
    };
  }
  if (prefer) {
    const preferred = `${lower(prefer.column)} is not distinct from ${literal(prefer.value.toLowerCase())}`;
    return {
      drops: 'repeated',
      sql: `select * from previous\nqualify ${preferred}\n  or not bool_or(${preferred}) over (partition by ${prefer.per.map(named).join(', ')})`,
    };
  }
  return { custom: true, sql: step.sql?.replace(/;\s*$/, '') ?? '' };
}

const loadedNames = ({ columns, spread }: Layout): string[] => [...columns, ...spread].map(({ name }) => name);

/** Closebook fills this table itself, as it also reads workbooks and finds the header. The SQL does the same for CSV. */
function loadStep(contract: Contract, layout: Layout): SqlStep {
  const { grid, header, columns, spread, constants } = layout;
  const cells = header.cells.map((_, index) => `c${index + 1}`);
  const table = grid.delimiter
    ? `read_csv('export.csv', delim = ${literal(grid.delimiter)}, skip = ${header.number}, header = false, auto_detect = false,\n  null_padding = true, strict_mode = false, columns = {${cells.map((cell) => `${cell}: 'varchar'`).join(', ')}})`
    : `read_xlsx('export.xlsx', sheet = ${literal(grid.sheet)}, range = 'A${header.number + 1}:ZZ1048576', header = false,\n  all_varchar = true, stop_at_empty = true) as sheet(${cells.join(', ')})`;
  const first = Math.max(header.cells.findIndex(Boolean), 0);
  const selected = [
    `row_number() over () + ${header.number} as _row`,
    'null::varchar as _fault',
    `c${first + 1} = ${literal(header.cells[first])} as _not_data`,
    ...[...columns, ...spread].map(
      ({ name, index }) =>
        `${index < 0 ? 'null::varchar' : `regexp_replace(c${index + 1}, '^="(.*)"$', '\\1')`} as ${named(name)}`,
    ),
    ...Object.entries(constants).map(([name, value]) => `${literal(value)} as ${named(name)}`),
  ];
  const where = grid.sheet ? `sheet ${grid.sheet}` : `${contract.load.encoding ?? 'utf-8'} text`;
  return {
    layer: 'load',
    name: `Load the rows below row ${header.number} of ${where}`,
    sql: `select ${list(selected)}\nfrom ${table}`,
    drops: 'excluded',
  };
}

function trimStep({ load }: Contract, layout: Layout): SqlStep {
  const blanks = ['', ...(load.empty ?? [])].map((word) => literal(word.toLowerCase())).join(', ');
  const trimmed = loadedNames(layout)
    .map(named)
    .map((name) => `case when lower(trim(${name})) not in (${blanks}) then trim(${name}) end as ${name}`);
  return {
    layer: 'clean',
    name: 'Trim spaces, and empty the cells that hold nothing',
    sql: `select * replace (${list(trimmed)})\nfrom previous`,
    drops: 'excluded',
  };
}

function typeSteps(contract: Contract): SqlStep[] {
  const typed = columnsOf(contract)
    .filter(({ type }) => type !== 'text')
    .map(({ name, type }, index) => ({ name, type, was: `_text${index + 1}` }));
  if (typed.length === 0) return [];
  const faults = typed.map(({ name, type, was }) =>
    fault(`${was} is not null and ${named(name)} is null`, name, unreadable(was, type === 'measure' ? 'number' : type)),
  );
  const units = typed
    .filter(({ type }) => type === 'measure')
    .map(({ name }) => `unit_after(previous.${named(name)}) as ${named(`${name} unit`)}`);
  const inner = `select * replace (${list(typed.map(({ name, type }) => `as_${type}(${named(name)}) as ${named(name)}`))}),\n  ${typed
    .map(({ name, was }) => `previous.${named(name)} as ${was}`)
    .concat(units)
    .join(', ')}\nfrom previous`;
  const sql = `select * exclude (${typed.map(({ was }) => was).join(', ')}) replace (coalesce(_fault,\n  ${list(faults)}) as _fault)\nfrom (${inner})`;
  return [{ layer: 'clean', name: 'Read dates and numbers, and flag what cannot be read', sql, drops: 'excluded' }];
}

const fieldSql = (given: ColumnOrValue): string =>
  typeof given === 'string' ? `${named(given)}::varchar` : literal(given.value);

function recordStep(contract: Contract): SqlStep {
  const all = seriesOf(contract);
  const fields = FIELDS.filter((field) => all.some((series) => series[field]));
  const extras = Object.entries({ revision: contract.revision, control: contract.controlTotal?.column });
  const summed = [...contract.clean, ...contract.map].some(({ addUp }) => addUp);
  const selects = all.map((series, index) => {
    const columns = [
      `_row, _fault, ${index} as _series${summed ? ', _filled, _slots' : ''}`,
      ...fields.map((field) => `${series[field] ? fieldSql(series[field]) : 'null'} as ${named(field)}`),
      ...extras.flatMap(([name, column]) => (column ? `${named(column)}::varchar as ${name}` : [])),
    ];
    return `select ${list(columns)}\nfrom previous`;
  });
  return {
    layer: 'map',
    name: 'Name the fields of the records',
    sql: selects.join('\nunion all\n'),
    drops: 'excluded',
    spreads: true,
  };
}

const MOST_ASKED = 20;

function lackingOf(contract: Contract, path: string[], { lookup }: Step): SqlStep['lacking'] {
  if (lookup?.otherwise !== 'ask') return undefined;
  const { column, values } = lookup;
  return {
    sql: `select min(${named(column)}::varchar) from previous where ${named(column)} is not null and (${choose(column, values, 'null')}) is null group by ${lower(column)} order by 1 limit ${MOST_ASKED}`,
    ask: (value) => meaningQuestion(contract, path, lookup, value),
  };
}

export function stepsOf(contract: Contract, layout: Layout): SqlStep[] {
  const own = (layer: 'clean' | 'map'): SqlStep[] =>
    contract[layer].map((step, at) => ({
      layer,
      name: step.name,
      drops: 'excluded',
      lacking: lackingOf(contract, [layer, String(at)], step),
      ...bodyOf(step, layout),
    }));
  const repeats: SqlStep = {
    layer: 'map',
    name: 'Count a repeated row once',
    sql: 'select min(_row) as _row, * exclude (_row) from previous\ngroup by all',
    drops: 'repeated',
  };
  return [
    loadStep(contract, layout),
    {
      layer: 'load',
      name: 'Leave out repeated headers, notes and totals',
      sql: 'select * exclude (_not_data) from previous\nwhere _not_data is not true',
      drops: 'excluded',
    },
    trimStep(contract, layout),
    ...own('clean'),
    ...typeSteps(contract),
    ...own('map'),
    // Intervals are compared later, by their place in the day, as the repeated hour of autumn looks like a repeat here.
    ...(contract.key?.length && contract.grain !== 'interval' ? [repeats] : []),
    recordStep(contract),
  ];
}

export const statementOf = ({ sql }: Pick<SqlStep, 'sql'>, index: number): string =>
  `create table step_${index} as ${index > 0 ? `with previous as (from step_${index - 1}) ` : ''}from (\n${sql}\n)`;

/** The whole chain, to run in DuckDB beside a file called export.csv. */
export const scriptOf = (steps: readonly Pick<SqlStep, 'layer' | 'name' | 'sql'>[], forms: Forms): string =>
  [
    `-- Dates are ${forms.dateOrder}, and the decimal mark is "${forms.decimalMark}".\n${macrosFor(forms)}`,
    ...steps.map((step, index) => `-- ${step.layer}: ${step.name.replace(/\s+/g, ' ')}\n${statementOf(step, index)};`),
    `from step_${steps.length - 1} order by _row;\n`,
  ].join('\n\n');
