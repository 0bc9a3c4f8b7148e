import { type ReactNode, useState } from 'react';
import { t } from '../language/language.ts';
import { Dialog } from '../parts/Confirm.tsx';
import type { Draft } from './draft.ts';
import { problemWith } from './file-names.ts';

interface Props {
  label: string;
  verb: string;
  hint: string;
  draft: Draft;
  /** A new file has none. */
  file?: { id: number; path: string };
  /** It asks only if the file cannot keep the name that it has. */
  keepsName?: boolean;
  onName(path: string): void;
}

/** A button that asks for a file's name, until it is given one that the draft can take. */
export function NameButton({ label, verb, hint, draft, file, keepsName, onName }: Props): ReactNode {
  const [asking, setAsking] = useState<{ problem: string | null } | null>(null);
  const { id = 0, path = '' } = file ?? {};
  function offer(name: string): boolean {
    const problem = problemWith(name, id, draft);
    if (problem === null) onName(name);
    else setAsking({ problem });
    return problem === null;
  }
  return (
    <>
      <button
        type="button"
        className="small"
        onClick={() => (keepsName ? offer(path) : setAsking({ problem: null }))}
      >
        {label}
      </button>
      {asking && (
        <Dialog title={label} onClose={() => setAsking(null)}>
          <form
            method="dialog"
            onSubmit={(event) =>
              offer(String(new FormData(event.currentTarget).get('path')).trim()) || event.preventDefault()
            }
          >
            <div className="field">
              <label>
                {t('Name of the file')}
                <input
                  name="path"
                  defaultValue={path}
                  autoComplete="off"
                  autoCapitalize="none"
                  autoCorrect="off"
                  spellCheck={false}
                />
              </label>
            </div>
            <p className="hint">{hint}</p>
            {asking.problem && (
              <p className="notice bad" role="alert">
                {asking.problem}
              </p>
            )}
            <div className="row end">
              <button type="button" onClick={(event) => event.currentTarget.closest('dialog')?.close()}>
                {t('Go back')}
              </button>
              <button type="submit" className="primary">
                {verb}
              </button>
            </div>
          </form>
        </Dialog>
      )}
    </>
  );
}
