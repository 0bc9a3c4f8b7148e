import { useEffect, useState } from 'react';

/** A text that did not come from the keyboard. It is an object, so that the same text can come twice. */
export interface Replacement {
  readonly text: string;
}

interface Draft {
  readonly text: string;
  readonly isSaved: boolean;
  /** All that the editor is told. Its own text, echoed back late, would undo the keys typed since. */
  readonly replacement: Replacement;
  /** The team's entry is newer than any upload that the draft's author knows of. */
  readonly isBehind: boolean;
  keep(typed: string): void;
  replace(text: string): void;
  acknowledge(uploadId: number): void;
}

/** Kept in the browser at each keystroke. Other tabs follow, so that a stale one cannot overwrite it. */
export function useDraft(key: string, initial: string, entryId: number): Draft {
  const knownKey = `${key} known`;
  const [known, setKnown] = useState(() =>
    localStorage.getItem(key) === null ? entryId : Number(localStorage.getItem(knownKey)),
  );
  const [replacement, setReplacement] = useState(() => ({ text: localStorage.getItem(key) ?? initial }));
  const [draft, setDraft] = useState({ text: replacement.text, isSaved: true });

  useEffect(() => {
    const follow = ({ key: changed, newValue: text }: StorageEvent): void => {
      if (changed === knownKey) setKnown((own) => Math.max(own, Number(text)));
      if (changed !== key || text === null) return;
      setDraft({ text, isSaved: true });
      setReplacement({ text });
    };
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, [key, knownKey]);

  const keep = (text: string): void => {
    setDraft({ text, isSaved: store(key, text) && store(knownKey, String(known)) });
  };
  const acknowledge = (uploadId: number): void => {
    setKnown(uploadId);
    store(knownKey, String(uploadId));
  };
  return {
    ...draft,
    replacement,
    isBehind: entryId > known,
    keep,
    acknowledge,
    replace(text) {
      keep(text);
      setReplacement({ text });
      acknowledge(Math.max(entryId, known));
    },
  };
}

/** False if the browser has no room for it. */
function store(key: string, value: string): boolean {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}
