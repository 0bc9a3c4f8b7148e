import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { useState } from 'react';
import { DEFAULT_LANGUAGE, type LanguageId } from '#core/languages.ts';
import type { Code } from '../contest/source.ts';
import { latestOf, type Version } from '../contest/versions.ts';
import { store, useStored } from '../parts/stored.ts';
import { useWindowEvent } from '../parts/window-event.ts';
import { type Aside, readText, storeText, unsavedTexts } from './stored-drafts.ts';

/** Only copies of what the server has are ever dropped. Unsent work stays until the team discards it. */
const COPIES_ASIDE = 5;

/** A text that did not come from the keyboard. It is an object, so that the same text can come twice. */
export interface Replacement {
  readonly text: string;
}

/** A file to work on, and the newest upload whose work it takes into account. */
export interface Source extends Code {
  readonly basedOn: number;
}

export interface Draft extends Source {
  readonly isSaved: boolean;
  /** Another file was not opened, because there was no room to put this one aside. */
  readonly isInTheWay: boolean;
  /** The editor is told only of text from outside. A late echo of its own would undo the keys typed since. */
  readonly replacement: Replacement;
  /** A teammate's upload that submitting this draft would replace. */
  readonly unseen: Version | undefined;
  /** Newest first. */
  readonly aside: readonly Aside[];
  keep(typed: string): void;
  /** Opens a file from the server or an earlier draft, and puts the present draft aside. */
  replace(source: Source | Aside): void;
  discard(aside: Aside): void;
  acknowledge(uploadId: number): void;
  noteSubmitted(uploadId: number, text: string): void;
}

function fingerprintOf(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** The draft is saved in the browser at each keystroke. Other tabs follow, so that a stale one cannot overwrite it. */
export function useDraft(key: string, initial: Source, versions: readonly Version[]): Draft {
  const noteCopy = (text: string): boolean => store(`${key} copy`, fingerprintOf(text));
  const isCopy = (text: string): boolean => localStorage.getItem(`${key} copy`) === fingerprintOf(text);
  const [replacement, setReplacement] = useState(() => {
    const text = readText(key);
    // With no draft yet, the editor opens on the entry, whatever an earlier visit had seen.
    if (text === null) {
      store(`${key} known`, String(initial.basedOn));
      store(`${key} language`, JSON.stringify(initial.writtenIn));
      noteCopy(initial.text);
    }
    return { text: text ?? initial.text };
  });
  const [draft, setDraft] = useState({ text: replacement.text, isSaved: !unsavedTexts.has(key) });
  const [known, setKnown] = useStored(`${key} known`, initial.basedOn);
  const [writtenIn, setWrittenIn] = useStored<LanguageId>(`${key} language`, DEFAULT_LANGUAGE);
  const [submitted, setSubmitted] = useStored<number[]>(`${key} submitted`, []);
  const [aside, setAside] = useStored<Aside[]>(`${key} aside`, []);
  const [isInTheWay, setInTheWay] = useState(false);

  useWindowEvent('storage', ({ key: changed, newValue: text }) => {
    if (changed !== key || text === null) return;
    unsavedTexts.delete(key);
    setDraft({ text, isSaved: true });
    setReplacement({ text });
  });

  // A submit that was rejected has replaced nothing.
  const standing = versions.filter(({ id, status }) => submitted.includes(id) && status !== 'rejected');
  const basedOn = Math.max(known, ...standing.map(({ id }) => id));
  const latest = latestOf(versions);
  const keep = (text: string): void => setDraft({ text, isSaved: storeText(key, text) });

  function putAside(next: string): boolean {
    const present = { text: draft.text, writtenIn, basedOn, isCopy: isCopy(draft.text), at: Date.now() };
    const all = [present, ...aside.filter(({ text }) => text !== draft.text)].filter(
      ({ text }) => text !== next,
    );
    const copies = all.filter((each) => each.isCopy);
    const keeping = (count: number): Aside[] => all.filter((each) => copies.indexOf(each) < count);
    if (setAside(keeping(COPIES_ASIDE)) || setAside(keeping(0))) return true;
    setAside([...aside]);
    return false;
  }

  return {
    text: draft.text,
    writtenIn,
    basedOn,
    isSaved: draft.isSaved,
    isInTheWay,
    replacement,
    unseen: latest !== undefined && latest.id > basedOn ? latest : undefined,
    aside,
    keep,
    acknowledge: setKnown,
    noteSubmitted(uploadId, text) {
      setSubmitted([...submitted, uploadId]);
      noteCopy(text);
      setInTheWay(false);
    },
    discard({ text }) {
      setAside(aside.filter((each) => each.text !== text));
      setInTheWay(false);
      if (!draft.isSaved) keep(draft.text);
    },
    replace(source) {
      const { text, writtenIn: nextLanguage = DEFAULT_LANGUAGE } = source;
      const hasRoom = putAside(text);
      setInTheWay(!hasRoom);
      if (!hasRoom) return;
      if (!('at' in source) || source.isCopy) noteCopy(text);
      keep(text);
      setReplacement({ text });
      setWrittenIn(nextLanguage);
      setKnown(source.basedOn);
    },
  };
}
