// A sample's items, one at a time beside its original, and the result once all are marked.
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import type { ResultOf } from '../../../api/client.ts';
import { conclusionOf } from '../../../domain/audit/sampling/evaluation.ts';
import { type Mark, marksByItem, type Sampled } from '../../../domain/audit/sampling/sample.ts';
import { subjectName } from '../../../domain/audit/subject.ts';
import { api } from '../../api.ts';
import { capitalised, counted, quantity, signed, spanName, tonnes } from '../../format.ts';
import {
  Badge,
  Button,
  Card,
  ErrorNotice,
  Facts,
  FormButton,
  Loaded,
  Notice,
  Page,
  QuantityField,
  Stat,
  Table,
  TextArea,
  TextField,
} from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useAction, useFilters, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { Evidence } from '../documents/original/evidence.tsx';
import { AUDIT_TRAIL, auditPath } from './frame.tsx';
import { RaiseQuery } from './queries.tsx';

type Sample = ResultOf<'get', '/samples/{sample}'>;

const measured = ({ quantity: value, unit }: Sampled['book']): string => quantity(value, unit, 9);

function Marked({ mark }: { mark: Mark | undefined }): ReactNode {
  if (!mark) return <Badge>Not marked</Badge>;
  return mark.right ? (
    <Badge tone="warning">Should be {measured(mark.right)}</Badge>
  ) : (
    <Badge tone="good">Agreed</Badge>
  );
}

function Item({
  sample,
  item,
  onAgreed,
  onMarked,
}: {
  sample: Sample;
  item: Sampled;
  onAgreed(): void;
  onMarked(): void;
}): ReactNode {
  const { book, original, record, meter, period, version } = item;
  const mark = marksByItem(sample.marks).get(item.item);
  const send = (values: object = {}) => api.post(`/samples/${sample.id}/marks`, { ...values, item: item.item });
  const agree = useAction(() => send());
  const document = sample.documents.find(({ sha256 }) => sha256 === item.document);
  const actions = useMay('audit') && (
    <>
      <Button
        variant="primary"
        small
        busy={agree.isPending}
        onClick={() => agree.mutate(undefined, { onSuccess: onAgreed })}
      >
        Agree
      </Button>
      <FormButton
        small
        label="Enter the right value"
        title={`The right value for item ${item.item}`}
        description="For the whole record. It goes into the sample's result, and changes no figure."
        submit="Save"
        onSubmit={(values) => {
          onMarked();
          return send(values);
        }}
      >
        <div className="fields">
          <QuantityField />
          <TextField label="Unit" name="unit" required defaultValue={book.unit} />
        </div>
        <TextArea label="Note" name="note" maxLength={2000} />
      </FormButton>
      <RaiseQuery small subject={sample.subject} record={record} />
    </>
  );
  return (
    <Card title={`Item ${item.item}: ${item.name}`} actions={actions}>
      <ErrorNotice error={agree.error} />
      <div className="columns">
        <Facts
          facts={{
            'Counts as': <strong>{measured(book)}</strong>,
            'Read as': measured(original) !== measured(book) && measured(original),
            Days: spanName(item),
            Meter: <Link to={paths.trace(period, meter, { version, record })}>{meter}</Link>,
            Site: item.site,
            'In this period': `${tonnes(item.kgCo2e)} t CO₂e`,
            Mark: <Marked mark={mark} />,
            Note: mark?.note,
          }}
        />
        {document && <Evidence compact record={{ id: record, place: item.place, document }} />}
      </div>
    </Card>
  );
}

function Result({ sample }: { sample: Sample }): ReactNode {
  const { evaluation } = sample;
  return (
    <>
      <Notice tone={evaluation ? (evaluation.accepted ? 'good' : 'warning') : 'neutral'}>{conclusionOf(sample)}</Notice>
      {evaluation && (
        <div className="stats">
          <Stat label="Projected error" value={signed(evaluation.projectedKgCo2e, tonnes)} unit="t CO₂e">
            An overstatement is positive. {signed(evaluation.foundKgCo2e, tonnes)} t was found in the items.
          </Stat>
          <Stat label="Upper limit" value={tonnes(evaluation.upperKgCo2e)} unit="t CO₂e">
            Of overstatement. For understatement it is {tonnes(evaluation.upperUnderKgCo2e)} t.
          </Stat>
          <Stat label="Tolerable error" value={tonnes(evaluation.tolerableKgCo2e)} unit="t CO₂e">
            {sample.plan.tolerable}% of the population.
          </Stat>
        </div>
      )}
    </>
  );
}

function Work({ sample }: { sample: Sample }): ReactNode {
  const [{ item: chosen }, set] = useFilters();
  const { items, plan, records, bookKgCo2e, deductedKgCo2e, interval } = sample;
  const marks = marksByItem(sample.marks);
  const shown =
    items.find(({ item }) => String(item) === chosen) ?? items.find(({ item }) => !marks.has(item)) ?? items[0];
  const population = [
    `Drawn with the number ${plan.number} and a size of ${plan.size} from ${counted(records, 'record')} with ${tonnes(bookKgCo2e)} t CO₂e.`,
    `The interval is ${tonnes(interval)} t, and a record of that size is always drawn.`,
    deductedKgCo2e !== '0' &&
      `The approved figure is ${tonnes(deductedKgCo2e)} t less, for credits and tenants' use. Those cannot be drawn, so test them apart.`,
  ];
  const open = (item: number): void => {
    set({ item });
    scrollTo(0, 0);
  };
  return (
    <>
      <Result sample={sample} />
      {/* A wrong item stays in view, since a query on it usually follows. */}
      {shown && (
        <Item
          key={shown.item}
          sample={sample}
          item={shown}
          onAgreed={() => set({ item: null })}
          onMarked={() => set({ item: shown.item })}
        />
      )}
      <Card flush title="Items" description={population.filter(Boolean).join(' ')}>
        <Table
          label="Items"
          rows={items}
          rowKey={({ item }) => item}
          selected={(row) => row === shown}
          columns={[
            {
              header: 'Item',
              cell: ({ item }) => (
                <Button small variant="quiet" onClick={() => open(item)}>
                  Item {item}
                </Button>
              ),
            },
            { header: 'Record', secondary: true, cell: ({ name }) => capitalised(name) },
            { header: 'Meter', secondary: true, cell: ({ meter }) => meter },
            { header: 'Quantity', numeric: true, cell: ({ book }) => measured(book) },
            { header: 't CO₂e', numeric: true, secondary: true, cell: ({ kgCo2e }) => tonnes(kgCo2e) },
            { header: 'Mark', cell: ({ item }) => <Marked mark={marks.get(item)} /> },
          ]}
        />
      </Card>
    </>
  );
}

export function SamplePage(): ReactNode {
  const { sample: id = '' } = useParams();
  const query = useGet(`/samples/${id}`);
  const { subject, version } = query.data ?? {};
  const above = subject
    ? [{ to: auditPath(subject, { version, tab: 'samples' }), label: `${subjectName(subject)}, version ${version}` }]
    : [];
  return (
    <Page title={`Sample ${id}`} trail={[...AUDIT_TRAIL, ...above]}>
      <Loaded query={query}>{(sample) => <Work sample={sample} />}</Loaded>
    </Page>
  );
}
