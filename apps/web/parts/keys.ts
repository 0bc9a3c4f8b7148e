import { useWindowEvent } from './window-event.ts';

/** Keys that work anywhere on the page, except in a field, a dialog or the editor. A held key acts once, unless it `repeats`. */
export function useKeys(actions: Record<string, () => void>, { repeats }: { repeats: boolean }): void {
  useWindowEvent('keydown', (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const isTaken =
      altKey || ctrlKey || metaKey || (target as Element).closest('input, select, dialog, .editor');
    if (isTaken || !Object.hasOwn(actions, key)) return;
    // Without this, the page would scroll too.
    event.preventDefault();
    if (repeats || !event.repeat) actions[key]();
  });
}
