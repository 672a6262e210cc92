import type { ReactNode } from 'react';
import type { Denominator } from '../../../domain/inventory/denominators.ts';
import { countryName } from '../../../domain/meters/places.ts';
import { unique } from '../../../domain/shared/collections.ts';
import { api } from '../../api.ts';
import { capitalised, periodName, quantity } from '../../format.ts';
import { Card, Empty, FormButton, Loaded, QuantityField, SelectField, Table, TextField } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { MonthField } from '../pickers.tsx';

const monthsOf = ({ from, to }: Denominator): string => unique([from, to].map(periodName)).join(' to ');

const AddButton = ({ known }: { known: readonly Denominator[] }): ReactNode => (
  <FormButton
    wide
    icon="plus"
    label="Enter a figure"
    title="Enter a denominator"
    description="It replaces any figure of that name for the same months."
    submit="Save the figure"
    done="The figure is saved."
    onSubmit={({ country, ...values }) => api.post('/denominators', { ...values, country: country?.toUpperCase() })}
  >
    <div className="fields">
      <TextField
        label="Name"
        name="name"
        required
        suggestions={unique([...known.map(({ name }) => name), 'revenue', 'output', 'floor area'])}
      />
      <QuantityField label="Figure" name="value" />
      <TextField
        label="Unit"
        name="unit"
        required
        hint="Such as AUD million, tonnes or m2."
        suggestions={unique(known.map(({ unit }) => unit))}
      />
      <MonthField label="First month" name="from" />
      <MonthField label="Last month" name="to" />
      <SelectField
        label="Over several months"
        name="kind"
        options={[
          ['', 'As its name suggests'],
          ['total', 'It adds up, as revenue does'],
          ['level', 'It is averaged, as area is'],
        ]}
      />
      <TextField
        label="Only for a country (optional)"
        name="country"
        pattern="[A-Za-z]{2}"
        hint="Such as GB, for SECR."
      />
    </div>
  </FormButton>
);

function removeButton(row: Denominator): ReactNode {
  const { name, from, to, country } = row;
  return (
    <FormButton
      small
      danger
      label="Take back"
      title={`Take back ${name} for ${monthsOf(row)}`}
      submit="Take it back"
      onSubmit={() => api.post('/denominators', { name, from, to, country, value: null })}
    />
  );
}

export function Denominators(): ReactNode {
  const [query, owns] = [useGet('/denominators'), useMay('own', 'all-sites')];
  return (
    <Card
      flush
      title="Denominators"
      description="Revenue, output or area, by which emissions and energy are divided."
      actions={owns && <AddButton known={query.data?.denominators ?? []} />}
    >
      <Loaded query={query}>
        {({ denominators }) => (
          <Table<(typeof denominators)[number]>
            label="Denominators"
            rows={denominators}
            rowKey={({ name, country, from }) => [name, country, from].join()}
            empty={<Empty icon="chart" title="Enter one to see intensity" />}
            columns={[
              {
                header: 'Name',
                cell: ({ name, country }) => capitalised(country ? `${name}, ${countryName(country)}` : name),
              },
              { header: 'Months', cell: monthsOf },
              { header: 'Figure', numeric: true, cell: ({ value, unit }) => quantity(value, unit, 9) },
              {
                header: 'Over months',
                secondary: true,
                cell: ({ kind }) => (kind === 'total' ? 'Adds up' : 'Averaged'),
              },
              { header: 'By', secondary: true, cell: ({ by }) => by.name },
              owns && { header: 'Actions', actions: true, cell: removeButton },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
