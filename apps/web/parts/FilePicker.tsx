import type { ReactNode } from 'react';

interface Props {
  label: string;
  hint: string;
  multiple?: boolean;
  disabled: boolean;
  onPick(files: File[]): void;
}

/** Its files are copied at once: a browser refuses to read one that was saved again after it was chosen. */
export function FilePicker({ label, hint, multiple, disabled, onPick }: Props): ReactNode {
  const pick = async (input: HTMLInputElement): Promise<void> => {
    const copies = await Promise.all(
      [...(input.files ?? [])].map(async (file) => new File([await file.arrayBuffer()], file.name)),
    );
    input.value = '';
    if (copies.length > 0) onPick(copies);
  };
  return (
    <label className="dropzone">
      <input
        type="file"
        aria-label={label}
        multiple={multiple}
        disabled={disabled}
        onChange={(event) => pick(event.target)}
      />
      <strong>{label}</strong>
      <span className="hint">{hint}</span>
    </label>
  );
}
