import { useEffect, useState } from 'react';

interface Draft {
  readonly text: string;
  readonly isSaved: boolean;
  setText(text: string): void;
}

/** Kept in the browser at each keystroke. Other tabs follow, so that a stale one cannot overwrite it. */
export function useDraft(key: string, initial: string): Draft {
  const [draft, setDraft] = useState(() => ({ text: localStorage.getItem(key) ?? initial, isSaved: true }));
  useEffect(() => {
    const follow = (event: StorageEvent): void => {
      if (event.key === key && event.newValue !== null) setDraft({ text: event.newValue, isSaved: true });
    };
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, [key]);

  return {
    ...draft,
    setText(text) {
      try {
        localStorage.setItem(key, text);
        setDraft({ text, isSaved: true });
      } catch {
        setDraft({ text, isSaved: false });
      }
    },
  };
}
