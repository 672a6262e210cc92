import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { counted } from '../../format.ts';
import { Button, FormDialog, ReasonField } from '../../kit/index.ts';

interface UndoProps {
  /** The ids of the items that were decided. */
  items: string[];
  /** What is being undone. */
  description: string;
  onUndone?(): void;
}

export function UndoDialog({ items, description, onUndone, onClose }: UndoProps & { onClose(): void }): ReactNode {
  // A second try after a failure goes on from where the first stopped.
  const [left] = useState(() => new Set(items));
  async function undo(reason: string | undefined): Promise<void> {
    for (const item of left) {
      await api.post(`/items/${item}/undo`, { reason });
      left.delete(item);
    }
  }
  return (
    <FormDialog
      title={items.length > 1 ? `Undo ${counted(items.length, 'decision')}` : 'Undo this decision'}
      description={description}
      submit="Undo"
      done="Undone."
      onSubmit={({ reason }) => undo(reason)}
      onDone={onUndone}
      onClose={onClose}
    >
      <ReasonField hint="The decision stays in the history, with this reason beside it." />
    </FormDialog>
  );
}

export function UndoButton(props: UndoProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button small onClick={() => setOpen(true)}>
        Undo
      </Button>
      {open && <UndoDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
