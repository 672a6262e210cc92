import { type ReactNode, useState } from 'react';
import { approachName, approachSchema, CATEGORY_NAMES, type Terms } from '../../../domain/inventory/entities.ts';
import { unique } from '../../../domain/shared/collections.ts';
import { addDays } from '../../../domain/shared/days.ts';
import { nameKey } from '../../../domain/shared/names.ts';
import { Refusal } from '../../../domain/shared/refusal.ts';
import type { EntityList } from '../../../queries/entities.ts';
import { api, apiUrl } from '../../api.ts';
import { capitalised, counted, dayName, quantity } from '../../format.ts';
import {
  Button,
  Card,
  Checkbox,
  type Column,
  DownloadButton,
  Empty,
  ErrorNotice,
  FileButton,
  FormButton,
  FormDialog,
  Loaded,
  Notice,
  QuantityField,
  SelectField,
  Table,
  TextField,
  type Values,
} from '../../kit/index.ts';
import { useAction, useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';

type Row = EntityList['entities'][number];

const termsOf = ({ meters: _, counts: __, ...terms }: Row): Terms => terms;

/** The API replaces all of an entity's rows, so those that are not being changed go with it. */
function rowsAfter(all: readonly Row[], row: Row | undefined, values: Values): Terms[] {
  const { entity = '', category, interest = '', operated, heldThrough = null, from = null, to = null, since } = values;
  const typed = { entity, category, interest, operated: Boolean(operated), heldThrough, from, to } as Terms;
  const same = all.filter((each) => nameKey(each.entity) === nameKey(entity.trim()));
  if (!row && same.length > 0) throw new Refusal('already-exists', `${entity} is already here. Change it instead.`);
  const others = same.filter((each) => each !== row).map(termsOf);
  if (!row || !since) return [...others, typed];
  return [...others, { ...termsOf(row), to: addDays(since, -1) }, { ...typed, from: since }];
}

function EntityDialog({ all, row, onClose }: { all: Row[]; row?: Row; onClose(): void }): ReactNode {
  const holders = unique(all.map(({ entity }) => entity)).filter((entity) => entity !== row?.entity);
  return (
    <FormDialog
      wide
      title={row ? `Change ${row.entity}` : 'Add an entity'}
      description="Approved versions do not move. A month that this changes shows why."
      submit="Save the entity"
      done="The entity is saved."
      onSubmit={async (values) => api.post('/entities', { entities: rowsAfter(all, row, values) })}
      onClose={onClose}
    >
      <div className="fields">
        <TextField label="Name" name="entity" required readOnly={Boolean(row)} defaultValue={row?.entity} />
        <SelectField
          label="Category"
          name="category"
          hint="As in the group's accounts."
          defaultValue={row?.category}
          options={Object.entries(CATEGORY_NAMES).map(([value, name]) => [value, capitalised(name)] as const)}
        />
        <QuantityField label="Interest (%)" name="interest" defaultValue={row?.interest ?? '100'} />
        <SelectField
          label="Held through"
          name="heldThrough"
          defaultValue={row?.heldThrough ?? ''}
          options={[['', 'The reporting company'], ...holders]}
        />
        <TextField
          label="Owned from (optional)"
          name="from"
          type="date"
          hint="For a purchase."
          defaultValue={row?.from ?? ''}
        />
        <TextField
          label="Owned until (optional)"
          name="to"
          type="date"
          hint="For a sale: our last day."
          defaultValue={row?.to ?? ''}
        />
      </div>
      <Checkbox name="operated" defaultChecked={row?.operated ?? true} label="We operate it" />
      {row && (
        <TextField
          label="These terms apply from (optional)"
          name="since"
          type="date"
          hint="The old terms stay for the days before. Leave it empty to correct a mistake."
        />
      )}
    </FormDialog>
  );
}

const ownedOn = ({ from, to }: Row): string =>
  capitalised([from && `from ${dayName(from)}`, to && `until ${dayName(to)}`].filter(Boolean).join(' ') || 'always');

const COLUMNS: Column<Row>[] = [
  {
    header: 'Entity',
    cell: ({ entity, heldThrough, meters }) => (
      <>
        {entity}
        <small>
          {[counted(meters, 'meter'), heldThrough && `held through ${heldThrough}`].filter(Boolean).join(', ')}
        </small>
      </>
    ),
  },
  { header: 'Terms', cell: ({ category, interest }) => `${capitalised(CATEGORY_NAMES[category])}, ${interest}%` },
  { header: 'Owned', cell: ownedOn },
  ...approachSchema.options.map((approach) => ({
    header: capitalised(approachName(approach)),
    numeric: true,
    secondary: true,
    cell: ({ counts }: Row) => `${quantity(counts[approach])}%`,
  })),
];

const RemoveButton = ({ entity }: Row): ReactNode => (
  <FormButton
    small
    danger
    label="Remove"
    title={`Remove ${entity}`}
    description="For one that was added by mistake. If it was sold, give it a last day instead."
    submit="Remove the entity"
    onSubmit={() => api.post('/entities/remove', { entity })}
  />
);

export function Entities(): ReactNode {
  const [query, owns] = [useGet('/entities'), useMay('own', 'all-sites')];
  const [editing, setEditing] = useState<{ all: Row[]; row?: Row }>();
  const upload = useAction((files: File[]) => api.upload('/entities/import', files));
  const all = query.data?.entities ?? [];
  const actions = owns && (
    <>
      <DownloadButton href={apiUrl('/blank-tables/entities')}>Template</DownloadButton>
      <FileButton icon="upload" busy={upload.isPending} onFiles={upload.mutate}>
        Upload a list
      </FileButton>
      <Button variant="primary" icon="plus" disabled={!query.data} onClick={() => setEditing({ all })}>
        Add an entity
      </Button>
    </>
  );
  const change = (row: Row): ReactNode => (
    <>
      <Button small aria-label={`Change ${row.entity}`} onClick={() => setEditing({ all, row })}>
        Change
      </Button>
      {row.meters === 0 && <RemoveButton {...row} />}
    </>
  );
  const empty = (
    <Empty icon="grid" title="Everything is the reporting company's, in full">
      Add an entity only for a subsidiary, joint venture or associate, or for a business that was bought or sold.
    </Empty>
  );
  return (
    <Card
      flush
      title="Entities"
      description="The companies that hold meters, and how much each approach counts."
      actions={actions}
    >
      <ErrorNotice error={upload.error} />
      {upload.data?.notes && <Notice tone="warning">{upload.data.notes.join(' ')}</Notice>}
      {upload.data && (
        <Notice tone="good">
          Entities: {upload.data.added} added, {upload.data.changed} changed.
        </Notice>
      )}
      <Loaded query={query}>
        {() => (
          <Table<Row>
            label="Entities"
            rows={all}
            rowKey={({ entity, from }) => entity + from}
            empty={empty}
            columns={[...COLUMNS, owns && { header: 'Actions', actions: true, cell: change }]}
          />
        )}
      </Loaded>
      {editing && <EntityDialog {...editing} onClose={() => setEditing(undefined)} />}
    </Card>
  );
}
