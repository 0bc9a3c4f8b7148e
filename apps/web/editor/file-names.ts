import { LANGUAGES, languageOf } from '#core/languages.ts';
import { LIMITS } from '#core/limits.ts';
import { ENTRY_NOTE } from '#core/make-zip.ts';
import { looseName } from '#core/text/text.ts';
import { t } from '../language/language.ts';
import { type Draft, writtenIn } from './draft.ts';

export const isScript = (path: string): boolean => /\.[cm]?[jt]s$/i.test(path);
export const isDeclaration = (path: string): boolean => /\.d\.[cm]?ts$/i.test(path);
export const isPython = (path: string): boolean => languageOf(path) === 'python';
export const canPlay = (path: string): boolean => isPython(path) || (isScript(path) && !isDeclaration(path));

/** Says why the file with that id cannot have that path, if it cannot. */
export function problemWith(path: string, id: number, draft: Draft): string | null {
  const parts = path.split('/');
  const others = draft.files.filter((file) => file.id !== id);
  if (path === '') return t('Type a name for the file.');
  if (others.length >= LIMITS.projectFiles && others.length === draft.files.length)
    return t('A strategy has at most {count, number} files.', { count: LIMITS.projectFiles });
  if (path.length > LIMITS.pathLength || parts.length - 1 > LIMITS.pathDepth)
    return t('This name is too long: it may have {length} characters and {depth} folders.', {
      length: LIMITS.pathLength,
      depth: LIMITS.pathDepth,
    });
  if (/[\\:\p{Cc}\p{Cs}]/u.test(path))
    return t('A name cannot hold a colon, a backslash or a control character. Put / after a folder.');
  if (path.endsWith('/')) return t('{name} is the name of a folder.', { name: path });
  if (parts.some((part) => /^\.{0,2}$/.test(part) || part !== part.trim()))
    return t('No part of a name may be empty, “.” or “..”, or have a space at its start or end.');
  if (looseName(parts[0]) === ENTRY_NOTE)
    return t('Joute keeps the name {name} for itself.', { name: ENTRY_NOTE });
  if (id === draft.files[0].id && !(canPlay(path) && languageOf(path) === writtenIn(draft)))
    return t('This file plays, so its name must end in {extension}.', LANGUAGES[writtenIn(draft)]);
  for (const other of others) {
    const clash = clashOf(parts, other.path.split('/'));
    if (clash !== null) return clash;
  }
  return null;
}

function clashOf(parts: readonly string[], others: readonly string[]): string | null {
  const shared = Math.min(parts.length, others.length);
  for (let at = 0; at < shared; at++) {
    if (parts[at] === others[at]) continue;
    if (looseName(parts[at]) !== looseName(others[at])) return null;
    return t('There is already {name}, and names must differ by more than their capitals.', {
      name: others.slice(0, at + 1).join('/'),
    });
  }
  const name = others.slice(0, shared).join('/');
  return others.length > parts.length
    ? t('{name} is the name of a folder.', { name })
    : t('There is already a file {name}.', { name });
}
