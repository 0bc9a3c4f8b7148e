import type { InputHTMLAttributes, ReactNode } from 'react';
import { type FIELDS, labelOf } from '../language/fields.ts';
import type { Edits } from './edits.ts';

/** Without it, a browser takes years of six figures. */
export const LATEST_TIME = '9999-12-30T00:00';

interface Props extends InputHTMLAttributes<HTMLInputElement> {
  edits: Edits;
  isWide?: boolean;
}

/** A field of the API has its usual label, unless it is given another. */
type Naming = { name: string; label: string } | { name: keyof typeof FIELDS; label?: string };

/** Shows one of a form's `edits`, as a checkbox for a boolean and as a text field otherwise. */
export function Input({
  edits,
  name,
  label = labelOf(name),
  isWide,
  ...attributes
}: Props & Naming): ReactNode {
  const value = edits.values[name];
  return typeof value === 'boolean' ? (
    <Box name={name} checked={value} onChange={(checked) => edits.set(name, checked)}>
      {label}
    </Box>
  ) : (
    <label className={isWide ? 'text' : undefined}>
      {label}
      <input
        name={name}
        value={value}
        onChange={(event) => edits.set(name, event.target.value)}
        max={attributes.type === 'datetime-local' ? LATEST_TIME : undefined}
        {...attributes}
      />
    </label>
  );
}

interface BoxProps extends Omit<InputHTMLAttributes<HTMLInputElement>, 'onChange'> {
  onChange(checked: boolean): void;
}

/** A checkbox, or with that `type` a radio button. Its children are its label. */
export function Box({ children, onChange, ...attributes }: BoxProps): ReactNode {
  return (
    <label className="boolean">
      <input type="checkbox" onChange={(event) => onChange(event.target.checked)} {...attributes} />
      {children}
    </label>
  );
}
