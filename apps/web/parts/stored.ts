import { useState } from 'react';
import { useWindowEvent } from './window-event.ts';

/** False if the browser has no room for it. */
export function store(key: string, value: string): boolean {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

export function readStored<Value>(key: string, initial: Value): Value {
  return JSON.parse(localStorage.getItem(key) ?? 'null') ?? initial;
}

/** A value that the browser keeps, and that its other tabs follow. Setting it gives false if there is no room. */
export function useStored<Value>(key: string, initial: Value): [Value, (value: Value) => boolean] {
  const [value, setValue] = useState(() => readStored(key, initial));
  useWindowEvent('storage', ({ key: changed, newValue }) => {
    if (changed === key && newValue !== null) setValue(JSON.parse(newValue));
  });
  return [
    value,
    (next) => {
      setValue(next);
      return store(key, JSON.stringify(next));
    },
  ];
}
