import { useState } from 'react';

/** A form's fields by name: a box is a boolean, and any other field is its text. */
export type Values = Record<string, string | boolean>;

export interface Edits {
  /** What the form shows. */
  readonly values: Values;
  /** Only the fields that were changed here. Sending just these cannot undo another tab's changes. */
  readonly changed: Values;
  set(name: string, value: string | boolean): void;
  /** The fields that still show these values follow the saved ones again. After a save, give it what the form showed. */
  forget(shown: Values): void;
}

/** A field shows what is saved, and follows it, until someone changes that field. */
export function useEdits(saved: Values): Edits {
  const [changed, setChanged] = useState<Values>({});
  const without = (values: Values, others: Values): Values =>
    Object.fromEntries(Object.entries(values).filter(([name, value]) => others[name] !== value));
  return {
    values: { ...saved, ...changed },
    changed: without(changed, saved),
    set: (name, value) => setChanged((before) => ({ ...before, [name]: value })),
    forget: (shown) => setChanged((before) => without(before, shown)),
  };
}
