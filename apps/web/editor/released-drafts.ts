// Earlier releases kept a draft as one text under its key, with its other facts under further keys.
import type { SubmissionView } from '#api/submissions.ts';
import { DEFAULT_LANGUAGE, LANGUAGES, type LanguageId } from '#core/languages.ts';
import { readStored } from '../parts/stored.ts';
import { type Draft, type Drafts, draftOf, replaceDraft } from './draft.ts';

interface Released {
  readonly text: string;
  readonly writtenIn?: LanguageId;
  readonly basedOn: number;
  readonly isCopy?: boolean;
}

/** What those drafts lack: the name of the team's file, and the uploads that they knew only by id. */
export interface Owner {
  readonly stem: string;
  readonly uploads: readonly SubmissionView[];
}

/** Adds such drafts to the newer ones. There are both if a tab of the older release stayed open. */
export function withReleased(key: string, newer: Drafts | null, { stem, uploads }: Owner): Drafts | null {
  const text = localStorage.getItem(key);
  if (text === null) return newer;
  const convert = ({ text, writtenIn = DEFAULT_LANGUAGE, basedOn, isCopy = false }: Released): Draft => ({
    ...draftOf([{ path: stem + LANGUAGES[writtenIn].extension, content: text }], basedOn),
    isCopy,
  });
  const submitted = readStored<number[]>(`${key} submitted`, []);
  const draft = {
    ...convert({
      text,
      writtenIn: readStored(`${key} language`, DEFAULT_LANGUAGE),
      basedOn: readStored(`${key} known`, 0),
    }),
    sent: uploads.filter(({ id }) => submitted.includes(id)).map(({ sha256 }) => sha256),
  };
  const aside = readStored<(Released & { at: number })[]>(`${key} aside`, []).map((each) => ({
    ...convert(each),
    at: each.at,
  }));
  return {
    draft,
    aside: [...(newer === null ? [] : replaceDraft(newer, draft, Date.now()).aside), ...aside],
  };
}

export function forgetReleased(key: string): void {
  for (const each of [key, `${key} aside`]) localStorage.removeItem(each);
}
