import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { conclusionOf } from '../../../domain/audit/sampling/evaluation.ts';
import type { Audited } from '../../../queries/audit.ts';
import { api } from '../../api.ts';
import { Card, Empty, FormButton, Loaded, SelectField, Table, TextField, When } from '../../kit/index.ts';
import { useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';

function Draw({ audited: { subject, version } }: { audited: Audited }): ReactNode {
  const navigate = useNavigate();
  return (
    <FormButton
      variant="primary"
      label="Draw a sample"
      title="Draw a sample"
      description="Each kilogram of CO₂e has the same chance. The seal and your number decide which are drawn, and every draw is kept."
      submit="Draw"
      onSubmit={(values) => api.post(`/audit/${subject}/samples`, { ...values, version })}
      onDone={({ sample }) => navigate(`/audit/samples/${sample}`)}
    >
      <TextField
        label="Your number"
        name="number"
        required
        inputMode="numeric"
        pattern="\d+"
        hint="Any whole number that you choose now."
      />
      <div className="fields">
        <TextField label="Confidence (%)" name="confidence" defaultValue="95" />
        <TextField label="Tolerable error (%)" name="tolerable" defaultValue="5" />
        <TextField label="Expected error (%)" name="expected" defaultValue="0" />
        <TextField label="Size" name="size" inputMode="numeric" hint="Leave it empty to have it worked out." />
        <SelectField
          label="Upper limit by"
          name="distribution"
          options={[
            ['poisson', 'Poisson factors'],
            ['binomial', 'Binomial factors'],
          ]}
        />
      </div>
    </FormButton>
  );
}

export function Samples({ audited }: { audited: Audited }): ReactNode {
  const query = useGet(`/audit/${audited.subject}/samples`, { version: audited.version });
  const draws = useMay('audit') && audited.seal;
  return (
    <Card flush title="Samples" actions={draws && <Draw audited={audited} />}>
      <Loaded query={query}>
        {({ samples }) => (
          <Table
            label="Samples"
            rows={samples}
            rowKey={({ id }) => id}
            empty={<Empty icon="tasks" title="No sample has been drawn from this version" />}
            columns={[
              { header: 'Sample', cell: ({ id }) => <Link to={`/audit/samples/${id}`}>Sample {id}</Link> },
              { header: 'Number', secondary: true, cell: ({ plan }) => plan.number },
              { header: 'Drawn by', secondary: true, cell: ({ by }) => by.name },
              { header: 'When', secondary: true, cell: ({ at }) => <When at={at} /> },
              { header: 'Result', cell: (sample) => conclusionOf(sample) },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
