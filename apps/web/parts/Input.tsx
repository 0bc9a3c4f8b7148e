import type { InputHTMLAttributes, ReactNode } from 'react';
import type { Edits } from './edits.ts';

interface Props extends InputHTMLAttributes<HTMLInputElement> {
  edits: Edits;
  name: string;
  label: string;
  isWide?: boolean;
}

/** Shows one of a form's `edits`, as a checkbox for a boolean and as a text field otherwise. */
export function Input({ edits, name, label, isWide, ...attributes }: Props): ReactNode {
  const value = edits.values[name];
  return typeof value === 'boolean' ? (
    <label className="boolean">
      <input
        name={name}
        type="checkbox"
        checked={value}
        onChange={(event) => edits.set(name, event.target.checked)}
      />
      {label}
    </label>
  ) : (
    <label className={isWide ? 'text' : undefined}>
      {label}
      <input
        name={name}
        value={value}
        onChange={(event) => edits.set(name, event.target.value)}
        {...attributes}
      />
    </label>
  );
}
