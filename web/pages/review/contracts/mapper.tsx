// The table as the file has it. The reviewer gives each column its role, and ticks the values to leave out.
import type { ReactNode } from 'react';
import {
  GRAINS,
  type MappedColumn,
  type MappedTable,
  type Mapping,
  QUANTITY_ROLES,
  ROLES,
  type Role,
  withRole,
} from '../../../../domain/contracts/mapping.ts';
import { ACTIVITIES } from '../../../../domain/meters/activity.ts';
import { unique } from '../../../../domain/shared/collections.ts';
import { unitNames, unitSchema } from '../../../../domain/shared/units.ts';
import { activityLabel, capitalised, counted } from '../../../format.ts';
import { Checkbox, Scroller, SelectField } from '../../../kit/index.ts';

const UNITS = [...unitNames(unitSchema.options), 'W', 'kW', 'MW'];

interface Props {
  table: MappedTable;
  mapping: Mapping;
  onChange(mapping: Mapping): void;
}
type ColumnProps = Props & { column: MappedColumn };

/** Another sheet or header has other columns, so the choices about these are dropped. */
function Shape({ table, mapping, onChange }: Props): ReactNode {
  const { sheet } = mapping;
  const headerRow = mapping.headerRow ?? table.headerRow;
  return (
    <div className="fields">
      {table.sheets.length > 1 && (
        <SelectField
          label="Sheet"
          options={[
            ['', `As proposed${sheet === undefined ? `, from ${table.sheet}` : ''}`],
            ...table.sheets.map((name) => [name, `Only ${name}`] as const),
          ]}
          value={sheet ?? ''}
          onChange={({ target }) => onChange({ sheet: target.value || undefined })}
        />
      )}
      <SelectField
        label="Header ends on"
        options={table.top.map(({ number, text }) => [String(number), `Row ${number}: ${text}`])}
        value={headerRow}
        onChange={({ target }) => onChange({ sheet, headerRow: Number(target.value) })}
      />
      <SelectField
        label="Rows in the header"
        options={['1', '2', '3']}
        value={mapping.headerRows ?? table.headerRows}
        onChange={({ target }) => onChange({ sheet, headerRow, headerRows: Number(target.value) })}
      />
      <SelectField
        label="Each row is"
        options={Object.entries(GRAINS)}
        value={mapping.grain ?? table.grain}
        onChange={({ target }) => onChange({ ...mapping, grain: target.value as Mapping['grain'] })}
      />
    </div>
  );
}

function Quantity({ column: { heading, unit, activity }, mapping, onChange }: ColumnProps): ReactNode {
  const set = (field: 'units' | 'activities', value: string): void => {
    const { [heading]: _, ...others } = mapping[field] ?? {};
    onChange({ ...mapping, [field]: value ? { ...others, [heading]: value } : others });
  };
  return (
    <>
      <SelectField
        bare
        label={`Unit of ${heading}`}
        options={[['', 'Unit as in the file'], ...unique([...(unit ? [unit] : []), ...UNITS])]}
        value={mapping.units?.[heading] ?? unit ?? ''}
        onChange={({ target }) => set('units', target.value)}
      />
      <SelectField
        bare
        label={`Fuel of ${heading}`}
        options={[
          ['', 'Fuel as in the file'],
          ...unique([...ACTIVITIES, ...(activity ? [activity] : [])]).map(
            (each) => [each, activityLabel(each)] as const,
          ),
        ]}
        value={mapping.activities?.[heading] ?? activity ?? ''}
        onChange={({ target }) => set('activities', target.value)}
      />
    </>
  );
}

function Choices(props: ColumnProps): ReactNode {
  const { column, table, mapping, onChange } = props;
  const { heading, reason } = column;
  const role = mapping.roles?.[heading] ?? column.role;
  return (
    <>
      <SelectField
        bare
        label={`Role of ${heading}`}
        options={Object.entries(ROLES)}
        value={role}
        onChange={({ target }) => onChange(withRole(mapping, table, heading, target.value as Role))}
      />
      {QUANTITY_ROLES.includes(role) && <Quantity {...props} />}
      {role === 'none' && reason && <small className="muted">{capitalised(reason)}.</small>}
    </>
  );
}

function Values({ column: { heading, values }, mapping, onChange }: ColumnProps): ReactNode {
  const gone = mapping.exclude?.[heading] ?? values.filter(({ excluded }) => excluded).map(({ value }) => value);
  const tick = (value: string, on: boolean): void =>
    onChange({
      ...mapping,
      exclude: { ...mapping.exclude, [heading]: on ? [...gone, value] : gone.filter((other) => other !== value) },
    });
  return (
    <fieldset className="values">
      <legend>Leave out by “{heading}”</legend>
      {values.map(({ value, rows }) => (
        <Checkbox
          key={value}
          label={
            <>
              {value} <span className="muted">({counted(rows, 'row')})</span>
            </>
          }
          checked={gone.includes(value)}
          onChange={({ target }) => tick(value, target.checked)}
        />
      ))}
    </fieldset>
  );
}

export function Mapper(props: Props): ReactNode {
  const { columns } = props.table;
  const tickable = columns.filter(({ values }) => values.length > 1 || values.some(({ excluded }) => excluded));
  return (
    <>
      <Shape {...props} />
      <Scroller label="The table and the roles of its columns">
        <table className="table mapper">
          <thead>
            <tr>
              {columns.map(({ heading }) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr className="roles">
              {columns.map((column) => (
                <td key={column.heading}>
                  <Choices {...props} column={column} />
                </td>
              ))}
            </tr>
            {[...(columns[0]?.cells.keys() ?? [])].map((row) => (
              <tr key={row}>
                {columns.map(({ heading, role, cells }) => (
                  <td key={heading} className={role === 'none' ? 'muted' : undefined}>
                    {cells[row]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {tickable.length > 0 && (
        <details open={tickable.length <= 6 || undefined}>
          <summary>Tick the values whose rows should not count</summary>
          <div className="value-lists">
            {tickable.map((column) => (
              <Values key={column.heading} {...props} column={column} />
            ))}
          </div>
        </details>
      )}
    </>
  );
}
