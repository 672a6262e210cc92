import { useEffect } from 'react';

const TYPED_IN = 'textarea, select, input:not([type=checkbox], [type=radio])';

/** Runs an action for a single key, unless a person is typing or a dialog is open. Escape leaves a field. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return;
      const field = (event.target as HTMLElement).closest<HTMLElement>(TYPED_IN);
      if (event.key === 'Escape') field?.blur();
      const action = actions[event.key.toLowerCase()];
      if (field || !action) return;
      event.preventDefault();
      action();
    };
    document.addEventListener('keydown', listen);
    return () => document.removeEventListener('keydown', listen);
  });
}
