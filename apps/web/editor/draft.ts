// A draft is one value, so nothing can bring back its text without its language, or without the version that it builds on.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { SubmissionView } from '#api/submissions.ts';
import { type LanguageId, languageOf } from '#core/languages.ts';

/** Only copies of what the server has are ever dropped. Unsent work stays until the team discards it. */
const COPIES_ASIDE = 5;

/** A string stands for its UTF-8. Any other file keeps its bytes until it is edited. */
export type Content = string | Uint8Array;

export interface DraftFile {
  /** It lasts through a renaming, and no other draft's file has it. */
  readonly id: number;
  readonly path: string;
  readonly content: Content;
}

export interface Draft {
  /** The first is the entry, whose name gives the language. */
  readonly files: readonly DraftFile[];
  readonly removed: readonly DraftFile[];
  /** The newest upload whose work it takes into account, besides those that were sent from it. */
  readonly basedOn: number;
  /** The checksums of what was sent from it. Each is noted before it is sent, since the answer may never come. */
  readonly sent: readonly string[];
  /** The server has these very files, as an upload or a starter file. */
  readonly isCopy: boolean;
  readonly isEntryGuessed?: boolean;
}

/** A draft that another has replaced. */
export interface Aside extends Draft {
  readonly at: number;
}

/** All that a browser keeps for one team. */
export interface Drafts {
  readonly draft: Draft;
  /** Newest first. */
  readonly aside: readonly Aside[];
}

export const newId = (): number => Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);

export function draftOf(files: readonly Omit<DraftFile, 'id'>[], basedOn: number): Draft {
  const withIds = files.map((file) => ({ ...file, id: newId() }));
  return { files: withIds, removed: [], basedOn, sent: [], isCopy: true };
}

export const writtenIn = ({ files: [entry] }: Draft): LanguageId => languageOf(entry.path);

export function contentOf(bytes: Uint8Array): Content {
  const text = legacyHookDecode(bytes);
  return !text.includes('\0') && isSame(bytesOf(text), bytes) ? text : bytes;
}

export const bytesOf = (content: Content): Uint8Array =>
  typeof content === 'string' ? new TextEncoder().encode(content) : content;

/** A binary file has none. */
export function textOf(content: Content): string | null {
  if (typeof content === 'string') return content;
  return legacyHookDecode(content.subarray(0, 8192)).includes('\0') ? null : legacyHookDecode(content);
}

function isSame(one: Content, other: Content): boolean {
  if (one === other || typeof one === 'string' || typeof other === 'string') return one === other;
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}

export function hasSameFiles({ files }: Draft, { files: others }: Draft): boolean {
  return (
    files.length === others.length &&
    files.every(({ path, content }, at) => path === others[at].path && isSame(content, others[at].content))
  );
}

/** A submit that was rejected has replaced nothing. */
export function newestKnown({ basedOn, sent }: Draft, uploads: readonly SubmissionView[]): number {
  const own = uploads.filter(({ sha256, status }) => sent.includes(sha256) && status !== 'rejected');
  return Math.max(basedOn, ...own.map(({ id }) => id));
}

const withFiles = (draft: Draft, files: readonly DraftFile[]): Draft => ({ ...draft, files, isCopy: false });
const without = (files: readonly DraftFile[], id: number): DraftFile[] =>
  files.filter((file) => file.id !== id);

/** Edits or renames a file. */
export const changeFile = (draft: Draft, id: number, change: Partial<DraftFile>): Draft =>
  withFiles(
    draft,
    draft.files.map((file) => (file.id === id ? { ...file, ...change } : file)),
  );

/** The file is new, or was removed. */
export const addFile = (draft: Draft, file: DraftFile): Draft =>
  withFiles(forgetFile(draft, file), [...without(draft.files, file.id), file]);

export const forgetFile = (draft: Draft, { id }: DraftFile): Draft => ({
  ...draft,
  removed: without(draft.removed, id),
});

export function removeFile(draft: Draft, { id }: DraftFile): Draft {
  const file = draft.files.slice(1).find((each) => each.id === id);
  if (file === undefined) return draft;
  return withFiles({ ...draft, removed: [file, ...draft.removed] }, without(draft.files, id));
}

export const chooseEntry = (draft: Draft, { id }: DraftFile): Draft =>
  withFiles({ ...draft, isEntryGuessed: false }, [
    ...draft.files.filter((file) => file.id === id),
    ...without(draft.files, id),
  ]);

/** Opens another draft, which may be one of those put aside, and puts the present one aside. */
export function replaceDraft({ draft, aside }: Drafts, next: Draft, at: number): Drafts {
  const repeats = (each: Draft, kept: Draft): boolean =>
    each.files[0].id === kept.files[0].id || (each.removed.length === 0 && hasSameFiles(each, kept));
  const all = [{ ...draft, at }, ...aside.filter((each) => !repeats(each, draft))].filter(
    (each) => !repeats(each, next),
  );
  const copies = all.filter(({ isCopy }) => isCopy);
  return { draft: next, aside: all.filter((each) => copies.indexOf(each) < COPIES_ASIDE) };
}
