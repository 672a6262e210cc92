import { type ReactNode, useState } from 'react';
import type { Meter } from '../../../domain/meters/meter.ts';
import { api } from '../../api.ts';
import { Button, FormDialog, ReasonField, SelectField, TextField, toast } from '../../kit/index.ts';
import { MeterField, SiteField } from '../pickers.tsx';

type Step = 'rename' | 'merge' | 'remove';
type Subject = { meter: Meter } | { site: string };

const EFFECTS: Record<'meter' | 'site', Record<Step, string>> = {
  meter: {
    rename: 'Its history follows, no approved month moves, and bills that give the old name still find it.',
    merge: 'For one supply that was added twice. The other meter takes its records and names. This cannot be undone.',
    remove: 'Only a meter with no records can be removed. Give one that has closed a last day instead.',
  },
  site: {
    rename: 'Its history and its people follow, and no approved month moves.',
    merge: 'The other site takes its meters. People who had either site get both. This cannot be undone.',
    remove: 'Its meters go with it. That is only possible if none of them has records.',
  },
};

function send(subject: Subject, step: Step, other: string, reason = ''): Promise<{ changes: string[] }> {
  if ('site' in subject) {
    const { site } = subject;
    if (step === 'rename') return api.post('/sites/rename', { site, to: other, reason });
    return step === 'merge'
      ? api.post('/sites/merge', { site, into: other, reason })
      : api.post('/sites/remove', { site, reason });
  }
  const { meter } = subject.meter;
  if (step === 'rename') return api.post('/meters/rename', { meter, to: other, reason });
  return step === 'merge'
    ? api.post('/meters/merge', { meter, into: other, reason })
    : api.post('/meters/remove', { meter, reason });
}

const nameOf = (subject: Subject): string => ('site' in subject ? subject.site : subject.meter.meter);

function RenameDialog({ subject, onClose }: { subject: Subject; onClose(): void }): ReactNode {
  const [step, setStep] = useState<Step>('rename');
  const [other, setOther] = useState('');
  const kind = 'site' in subject ? 'site' : 'meter';
  const into = { label: 'Merge into', required: true, value: other, onChange: setOther };
  // A refusal keeps the dialog, and success may take its row away, so the answer is told as soon as it comes.
  const submit = async ({ reason }: { reason?: string }): Promise<void> =>
    toast((await send(subject, step, other, reason)).changes.join(' '));
  return (
    <FormDialog
      title={`Rename, merge or remove ${nameOf(subject)}`}
      submit={`${{ rename: 'Rename', merge: 'Merge', remove: 'Remove' }[step]} the ${kind}`}
      danger={step !== 'rename'}
      onSubmit={submit}
      onClose={onClose}
    >
      <SelectField
        label="What to do"
        hint={EFFECTS[kind][step]}
        value={step}
        options={[
          ['rename', 'Rename it'],
          ['merge', `Merge it into another ${kind}`],
          ['remove', 'Remove it'],
        ]}
        onChange={({ target }) => {
          setStep(target.value as Step);
          setOther('');
        }}
      />
      {step === 'rename' && (
        <TextField
          label="New name"
          required
          maxLength={200}
          value={other}
          onChange={({ target }) => setOther(target.value)}
        />
      )}
      {step === 'merge' &&
        ('site' in subject ? <SiteField {...into} /> : <MeterField {...into} activity={subject.meter.activity} />)}
      <ReasonField />
    </FormDialog>
  );
}

export function RenameButton(subject: Subject): ReactNode {
  const [open, setOpen] = useState(false);
  const kind = 'site' in subject ? 'site' : 'meter';
  return (
    <>
      <Button small aria-label={`Rename or remove the ${kind} ${nameOf(subject)}`} onClick={() => setOpen(true)}>
        Rename or remove
      </Button>
      {open && <RenameDialog subject={subject} onClose={() => setOpen(false)} />}
    </>
  );
}
