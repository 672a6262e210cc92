import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { useAction } from '../queries.ts';
import { Button, type Look } from './button.tsx';
import { ErrorNotice, toast } from './feedback.tsx';

/** A form's named controls. Those left empty, and boxes not ticked, are absent. */
export type Values = Record<string, string | undefined>;

export interface FormProps<Result> {
  /** The words on its button. */
  submit: string;
  onSubmit(values: Values): Promise<Result>;
  /** Called once every view shows the change. */
  onDone?(result: Result): void;
  onCancel?(): void;
  /** A toast for when it has worked. */
  done?: string;
  danger?: boolean;
  disabled?: boolean;
  children?: ReactNode;
}

/** Sends itself once, shows a refusal beside what was typed, and reloads the views. */
export function Form<Result>(props: FormProps<Result>): ReactNode {
  const { submit, onSubmit, onDone, onCancel, done, danger, disabled, children } = props;
  const action = useAction(onSubmit);
  // Unlike the action's own state, this is set at once, so a second press cannot slip in before the next drawing.
  const sending = useRef(false);
  const finish = (result: Result): void => {
    if (done) toast(done);
    onDone?.(result);
  };
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        // A dialog's form can sit inside another in React's tree.
        event.stopPropagation();
        if (sending.current || disabled) return;
        sending.current = true;
        const filled = [...new FormData(event.currentTarget)].filter(([, value]) => value !== '');
        action
          .mutateAsync(Object.fromEntries(filled) as Values)
          .then(finish, () => 'shown below')
          .finally(() => {
            sending.current = false;
          });
      }}
    >
      {children}
      <ErrorNotice error={action.error} />
      <div className="form-actions">
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
        <Button type="submit" variant={danger ? 'danger' : 'primary'} busy={action.isPending} disabled={disabled}>
          {submit}
        </Button>
      </div>
    </form>
  );
}

interface DialogProps {
  title: string;
  description?: ReactNode;
  wide?: boolean;
  onClose(): void;
  children?: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, description, wide, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => opener?.focus();
  }, []);
  return createPortal(
    <dialog
      ref={dialog}
      className={wide ? 'dialog wide' : 'dialog'}
      aria-labelledby={id}
      onClose={(event) => event.target === dialog.current && onClose()}
    >
      <div className="dialog-head">
        <h2 id={id}>{title}</h2>
        {description && <p className="muted">{description}</p>}
      </div>
      <div className="stack">{children}</div>
      <div className="dialog-close">
        <Button variant="quiet" small icon="close" aria-label="Close" onClick={onClose} />
      </div>
    </dialog>,
    document.body,
  );
}

export type FormDialogProps<Result> = DialogProps & Omit<FormProps<Result>, 'onCancel'>;

export function FormDialog<Result>({ title, description, wide, onClose, ...form }: FormDialogProps<Result>): ReactNode {
  const onDone = (result: Result): void => {
    onClose();
    form.onDone?.(result);
  };
  return (
    <Dialog {...{ title, description, wide, onClose }}>
      <Form {...form} onDone={onDone} onCancel={onClose} />
    </Dialog>
  );
}

type FormButtonProps<Result> = Look & { label: string } & Omit<FormDialogProps<Result>, 'onClose'>;

/** A button that opens a form in a dialog. */
export function FormButton<Result>({ label, variant, small, icon, ...dialog }: FormButtonProps<Result>): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...{ variant, small, icon }} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && <FormDialog {...dialog} onClose={() => setOpen(false)} />}
    </>
  );
}
