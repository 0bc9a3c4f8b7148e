import { useEffect, useEffectEvent } from 'react';

/** Keys that work anywhere on the page, except in a field, a dialog or the editor. A held key acts once, unless it `repeats`. */
export function useKeys(actions: Record<string, () => void>, { repeats }: { repeats: boolean }): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const isTaken =
      altKey || ctrlKey || metaKey || (target as Element).closest('input, select, dialog, .editor');
    if (isTaken || !Object.hasOwn(actions, key)) return;
    // Without this, the page would scroll too.
    event.preventDefault();
    if (repeats || !event.repeat) actions[key]();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
