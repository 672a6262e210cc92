// The steps of a close, for a month, a range of months, a quarter, a year or a disclosure. Each dialog shows the
// figures that it is about, and sends their digest where it signs them.
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { capitalised } from '../../../domain/shared/wording.ts';
import { Button, Checkbox, FormDialog, Notice, ReasonField, TextArea, type Values } from '../../kit/index.ts';
import { queryClient } from '../../queries.ts';
import { useMay, useSession } from '../../session.ts';

export type Step = 'submit' | 'return' | 'approve' | 'revise' | 'keep';

/** How often a page that offers a step looks whether the figures have moved under it. */
export const WATCH_MS = 5000;

export interface Closing {
  /** As inside a sentence: "September 2026", "the year to June 2026". */
  name: string;
  digest: string;
  /** The last approved one. Undefined for a range of months, which each have their own. */
  version: number | null | undefined;
  /** The steps that it can take now, the likeliest last. */
  steps: Step[];
  /** Why it can be neither submitted nor approved at present. */
  obstacle?: string;
  hasGaps?: boolean;
  submittedByIds: number[];
  caution: string | null;
  /** The restatement note, where a version is restated. */
  note?: string;
  statement(step: Step): ReactNode;
  send(step: Step, body: object): Promise<unknown>;
}

function wordingOf(
  step: Step,
  { name, version }: Closing,
): Record<'title' | 'description' | 'submit' | 'done', string> {
  const several = version === undefined;
  const [last, next] = several
    ? ['approved version', "each month's next version"]
    : [`version ${version}`, `version ${(version ?? 0) + 1}`];
  const is = `${capitalised(name)} ${several ? 'are' : 'is'}`;
  return {
    submit: {
      title: `Submit ${name}`,
      description: `Once an owner approves them, these figures become ${next}.`,
      submit: 'Submit these figures',
      done: `${is} submitted for approval.`,
    },
    approve: {
      title: `Approve ${name}`,
      description: `These figures become ${next}, with your name, and never change again.`,
      submit: several ? 'Approve all these months' : `Approve as ${next}`,
      done: several ? `${is} approved.` : `${is} approved as ${next}.`,
    },
    return: {
      title: `Return ${name}`,
      description: 'What goes back must be submitted again. Say what needs doing.',
      submit: 'Return it',
      done: `${is} returned.`,
    },
    revise: {
      title: `Revise ${name}`,
      description: `The ${last} stands until ${next} is submitted and approved.`,
      submit: 'Reopen it',
      done: `${is} open for revision.`,
    },
    keep: {
      title: `Keep ${last} of ${name}`,
      description: `The approved figures stay those of ${last}. If the latest data moves again, you are asked again. Beyond the materiality threshold, a second owner must keep it too, where there is one.`,
      submit: 'Keep the approved version',
      done: 'Your decision is recorded.',
    },
  }[step];
}

function bodyOf(step: Step, { digest, hasGaps }: Closing, { reason, note }: Values): object {
  if (step === 'submit') return { digest, reason, note, acceptGaps: hasGaps };
  if (step === 'approve') return { digest };
  return step === 'keep' ? { reason, digest } : { reason };
}

function Fields({ step, seen: { note, hasGaps, caution, submittedByIds } }: { step: Step; seen: Closing }): ReactNode {
  const { user } = useSession();
  if (step === 'submit') {
    return (
      <>
        {note && <TextArea label="Restatement note" name="note" rows={8} required defaultValue={note} />}
        {caution && <Notice tone="warning">{caution}</Notice>}
        {hasGaps && (
          <Checkbox required label="I accept these gaps. The totals leave them out, and the version lists them." />
        )}
        {hasGaps ? <ReasonField /> : <ReasonField label="Note for the approver (optional)" required={false} />}
      </>
    );
  }
  if (step !== 'approve') return <ReasonField />;
  return (
    <>
      {note && <TextArea label="Restatement note" rows={8} readOnly value={note} />}
      {submittedByIds.includes(user.id) && (
        <Notice tone="warning" title="You submitted these figures">
          You can approve them only if nobody else is able to sign off. The version then says that it was self-approved.
        </Notice>
      )}
      {caution && <Checkbox required label={`${caution} I approve it all the same.`} />}
    </>
  );
}

function overtaken(step: Step, seen: Closing, now: Closing): string | undefined {
  if (now.digest !== seen.digest && step !== 'revise')
    return 'The figures have moved since you opened this. Close it to see them as they are now.';
  if (!now.steps.includes(step))
    return 'Its status has changed since you opened this. Close it to see where it stands.';
  if (step === 'approve' && now.note !== seen.note)
    return 'It was submitted again with another note. Close this to read it.';
  return step === 'submit' || step === 'approve' ? now.obstacle : undefined;
}

/** The rest of the page must not go on showing figures that the steps have left behind. */
function useRefreshOnChange(state: string): void {
  const shown = useRef(state);
  useEffect(() => {
    if (state !== shown.current) void queryClient.invalidateQueries();
    shown.current = state;
  }, [state]);
}

/** The buttons of the steps that this user may take, and their dialogs. */
export function SignOff({ closing, urgent = true }: { closing: Closing; urgent?: boolean }): ReactNode {
  // A dialog keeps the figures that it opened with: what is signed is what was seen, whatever arrives meanwhile.
  const [open, setOpen] = useState<{ step: Step; seen: Closing }>();
  const [sending, setSending] = useState(false);
  const [reviews, owns] = [useMay('review', 'all-sites'), useMay('own', 'all-sites')];
  useRefreshOnChange(`${closing.digest} ${closing.steps}`);
  const labels: Record<Step, string | false> = {
    submit: reviews && 'Submit for approval',
    return: reviews && 'Return',
    approve: owns && 'Approve',
    revise: owns && 'Revise',
    keep: owns && `Keep version ${closing.version}`,
  };
  const problem = open && !sending ? overtaken(open.step, open.seen, closing) : undefined;
  const send = (step: Step, seen: Closing, values: Values): Promise<unknown> => {
    setSending(true);
    // Once it has worked, the page moves on because of this very step.
    return seen.send(step, bodyOf(step, seen, values)).catch((error) => {
      setSending(false);
      throw error;
    });
  };
  return (
    <>
      {closing.steps
        .filter((step) => labels[step])
        .map((step) => (
          <Button
            key={step}
            variant={urgent && step === closing.steps.at(-1) ? 'primary' : undefined}
            disabled={(step === 'submit' || step === 'approve') && closing.obstacle !== undefined}
            onClick={() => {
              setSending(false);
              setOpen({ step, seen: closing });
            }}
          >
            {labels[step]}
          </Button>
        ))}
      {open && (
        <FormDialog
          {...wordingOf(open.step, open.seen)}
          wide={open.seen.note !== undefined || open.seen.version === undefined}
          disabled={problem !== undefined}
          onClose={() => setOpen(undefined)}
          onSubmit={(values) => send(open.step, open.seen, values)}
        >
          {open.seen.statement(open.step)}
          <Fields {...open} />
          {problem && <Notice tone="warning">{problem}</Notice>}
        </FormDialog>
      )}
    </>
  );
}
