import type { ReactNode, SelectHTMLAttributes } from 'react';

export type Option = readonly [value: string | number, words: string];

interface Props extends Omit<SelectHTMLAttributes<HTMLSelectElement>, 'onChange'> {
  label: ReactNode;
  options: readonly Option[];
  onChange?(value: string): void;
}

export function Select({ label, options, onChange, children, ...attributes }: Props): ReactNode {
  return (
    <label>
      {label}
      <select onChange={(event) => onChange?.(event.target.value)} {...attributes}>
        {children}
        <Options options={options} />
      </select>
    </label>
  );
}

export function Options({ options }: Pick<Props, 'options'>): ReactNode {
  return options.map(([value, words]) => (
    <option key={value} value={value}>
      {words}
    </option>
  ));
}
