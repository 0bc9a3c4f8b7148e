import { useEffect, useEffectEvent } from 'react';

/** Keys that work anywhere on the page, except in a field or the editor. */
export function useKeys(actions: Record<string, () => void>): void {
  const onKey = useEffectEvent(({ key, target, altKey, ctrlKey, metaKey }: KeyboardEvent) => {
    const isTaken = altKey || ctrlKey || metaKey || (target as Element).matches('input, select, .editor');
    if (!isTaken) actions[key]?.();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
