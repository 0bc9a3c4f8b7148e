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
  keep(typed: string): void;
  replace(text: string): void;
}

/** Kept in the browser at each keystroke. Other tabs follow, so that a stale one cannot overwrite it. */
export function useDraft(key: string, initial: string): Draft {
  const [replacement, setReplacement] = useState(() => ({ text: localStorage.getItem(key) ?? initial }));
  const [draft, setDraft] = useState({ text: replacement.text, isSaved: true });

  useEffect(() => {
    const follow = ({ key: changed, newValue: text }: StorageEvent): void => {
      if (changed !== key || text === null) return;
      setDraft({ text, isSaved: true });
      setReplacement({ text });
    };
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, [key]);

  const keep = (text: string): void => {
    try {
      localStorage.setItem(key, text);
      setDraft({ text, isSaved: true });
    } catch {
      setDraft({ text, isSaved: false });
    }
  };
  return {
    ...draft,
    replacement,
    keep,
    replace(text) {
      keep(text);
      setReplacement({ text });
    },
  };
}
