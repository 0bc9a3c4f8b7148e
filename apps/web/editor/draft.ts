import { useEffect, useState } from 'react';
import { DEFAULT_LANGUAGE, type LanguageId } from '#core/languages.ts';
import { store, useStored } from '../shell/stored.ts';
import type { Code } from '../team/source.ts';
import { latestOf, type Version } from '../team/versions.ts';

const DRAFTS_ASIDE = 5;

/** A text that did not come from the keyboard. It is an object, so that the same text can come twice. */
export interface Replacement {
  readonly text: string;
}

/** A file to work on, and the newest upload whose work it takes into account. */
export interface Source extends Code {
  readonly basedOn: number;
}

/** A draft that another file has replaced. */
export interface Aside extends Omit<Source, 'writtenIn'> {
  /** A draft that an older release put aside has none. */
  readonly writtenIn?: LanguageId;
  readonly at: number;
}

export interface Draft extends Source {
  readonly isSaved: boolean;
  /** The editor is told only of text from outside. A late echo of its own would undo the keys typed since. */
  readonly replacement: Replacement;
  /** A teammate's upload that submitting this draft would replace. */
  readonly unseen: Version | undefined;
  /** Newest first. */
  readonly aside: readonly Aside[];
  keep(typed: string): void;
  /** Puts the present draft aside. */
  replace(source: Omit<Aside, 'at'>): void;
  acknowledge(uploadId: number): void;
  noteSubmitted(uploadId: number): void;
}

export function draftKey(slug: string, teamId: number): string {
  return `draft ${slug} ${teamId}`;
}

export function eraseDrafts(key: string): void {
  for (const each of Object.keys(localStorage))
    if (`${each} `.startsWith(`${key} `)) localStorage.removeItem(each);
}

/** The draft is saved in the browser at each keystroke. Other tabs follow, so that a stale one cannot overwrite it. */
export function useDraft(key: string, initial: Source, versions: readonly Version[]): Draft {
  const [replacement, setReplacement] = useState(() => {
    const text = localStorage.getItem(key);
    // With no draft yet, the editor opens on the entry, whatever an earlier visit had seen.
    if (text === null) {
      store(`${key} known`, String(initial.basedOn));
      store(`${key} language`, JSON.stringify(initial.writtenIn));
    }
    return { text: text ?? initial.text };
  });
  const [draft, setDraft] = useState({ text: replacement.text, isSaved: true });
  const [known, setKnown] = useStored(`${key} known`, initial.basedOn);
  const [writtenIn, setWrittenIn] = useStored<LanguageId>(`${key} language`, DEFAULT_LANGUAGE);
  const [submitted, setSubmitted] = useStored<number[]>(`${key} submitted`, []);
  const [aside, setAside] = useStored<Aside[]>(`${key} aside`, []);
  const [isAsideSaved, setAsideSaved] = useState(true);

  useEffect(() => {
    const follow = ({ key: changed, newValue: text }: StorageEvent): void => {
      if (changed !== key || text === null) return;
      setDraft({ text, isSaved: true });
      setReplacement({ text });
    };
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, [key]);

  // A submit that was rejected has replaced nothing.
  const standing = versions.filter(({ id, status }) => submitted.includes(id) && status !== 'rejected');
  const basedOn = Math.max(known, ...standing.map(({ id }) => id));
  const latest = latestOf(versions);
  const keep = (text: string): void => setDraft({ text, isSaved: store(key, text) });
  return {
    text: draft.text,
    writtenIn,
    basedOn,
    isSaved: draft.isSaved && isAsideSaved,
    replacement,
    unseen: latest !== undefined && latest.id > basedOn ? latest : undefined,
    aside,
    keep,
    acknowledge: setKnown,
    noteSubmitted: (uploadId) => setSubmitted([...submitted, uploadId]),
    replace({ text, writtenIn: nextLanguage = DEFAULT_LANGUAGE, basedOn: next }) {
      const others = aside.filter((each) => each.text !== text && each.text !== draft.text);
      const present = text === draft.text ? [] : [{ text: draft.text, writtenIn, basedOn, at: Date.now() }];
      setAsideSaved(setAside([...present, ...others].slice(0, DRAFTS_ASIDE)));
      keep(text);
      setReplacement({ text });
      setWrittenIn(nextLanguage);
      setKnown(next);
    },
  };
}
