// A module's name is also a name in the code. Changing a word everywhere changes nothing, unless others have that word too.
import { posix } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { neutralName } from '../../project/names.ts';
import type { Project } from '../../project/project.ts';
import type { Source } from '../../project/source.ts';
import type { Naming, Renaming } from '../language.ts';
import { DATA_FILE, SOURCE_NAME, statementsIn } from './imports.ts';
import { tokensOf } from './tokens.ts';

const WORD = /[\p{L}\p{N}_]+/gu;
const NEUTRAL = /^(part\d+|__\w+__)$/;
const PYTHONS_OWN =
  `abs all any ascii bin bool bytes callable chr compile complex dict dir divmod enumerate eval exec exit
  filter float format getattr globals hash help hex id input int iter len list locals map max min next object oct open ord
  pow print property quit range repr reversed round set slice sorted str sum super tuple type vars zip match case
  decide_play joute`.split(/\s+/);

/** The folders keep their shape. A module keeps a name that Python or the game has too, as `board` is in `state.board`. */
export function rename({ entry, files }: Project, { entryStem, personal }: Naming): Renaming {
  const sources = [...files]
    .filter(([path]) => SOURCE_NAME.test(path))
    .map(([fileName, bytes]): Source => ({ fileName, text: legacyHookDecode(bytes) }));
  const partsOf = (path: string): string[] => path.replace(SOURCE_NAME, '').split('/');
  const { imported, shared } = sortWords(sources, entry);
  const taken = new Set(sources.flatMap(({ text }) => text.match(WORD) ?? []));
  for (const path of files.keys()) for (const part of partsOf(path)) taken.add(part);

  const names = new Map<string, string>();
  let count = 0;
  const newName = (part: string): string => {
    const isKept = imported.has(part) && shared.has(part) && !personal.includes(part);
    if (isKept || part === entryStem || NEUTRAL.test(neutralStem(part))) return part;
    if (part === partsOf(entry).at(-1) && !taken.has(entryStem)) return entryStem;
    do count++;
    while (taken.has(`part${count}`) || taken.has(neutralName(part, `part${count}`)));
    return neutralName(part, `part${count}`);
  };
  const paths = new Map<string, string>();
  for (const path of files.keys()) {
    for (const part of partsOf(path)) if (!names.has(part)) names.set(part, newName(part));
    const renamed = partsOf(path).map((part) => names.get(part));
    paths.set(path, renamed.join('/') + (SOURCE_NAME.test(path) ? '.py' : ''));
  }

  const renameWords = (code: string): string =>
    code.replace(WORD, (word) => (imported.has(word) ? (names.get(word) ?? word) : word));
  return {
    paths,
    rewrite({ fileName, text }) {
      if (!SOURCE_NAME.test(fileName)) return text;
      const folders = [entry, fileName].map(posix.dirname);
      return mapCode(text, renameWords).replace(DATA_FILE, (quoted, name: string) => {
        const folder = folders.find((each) => files.has(posix.join(each, name)));
        if (folder === undefined) return quoted;
        // A way out of a folder and back may pass through one that is no longer there.
        const direct = name.includes('..')
          ? posix.relative(`/${folder}`, posix.join('/', folder, name))
          : name;
        const renamed = direct.split('/').map((part) => names.get(part) ?? part);
        return quoted[0] + renamed.join('/') + quoted.at(-1);
      });
    },
  };
}

const neutralStem = (part: string): string => part.slice(0, part.length - neutralName(part, '').length);

/** Finds the words that import the project's own modules, and those that may mean something else too. */
function sortWords(sources: readonly Source[], entry: string): Record<'imported' | 'shared', Set<string>> {
  const modules = new Set<string>();
  for (const { fileName } of sources) {
    let path = fileName.replace(SOURCE_NAME, '');
    for (; !modules.has(path); path = posix.dirname(path)) modules.add(path);
  }
  const imported = new Set<string>();
  const shared = new Set(PYTHONS_OWN);
  for (const source of sources)
    for (const { folder, parts } of statementsIn(source, entry)) {
      const isOwn = modules.has(posix.join(folder, parts[0]));
      for (const [index, part] of parts.entries()) {
        if (!isOwn) shared.add(part);
        else if (modules.has(posix.join(folder, ...parts.slice(0, index + 1)))) imported.add(part);
      }
    }
  for (const { text } of sources) {
    const code: string[] = [];
    mapCode(text, (piece) => String(code.push(piece)));
    const tokens = code.flatMap((piece) => piece.match(/[\p{L}\p{N}_]+|\S/gu) ?? []);
    for (const [index, token] of tokens.entries()) {
      if (!imported.has(token)) continue;
      const [owner, before, after] = [index - 2, index - 1, index + 1].map((at) => tokens[at]);
      const isMember = before === '.' && !imported.has(owner) && owner !== 'from' && owner !== '.';
      const isKeyword = (before === '(' || before === ',') && after === '=';
      if (isMember || isKeyword) shared.add(token);
    }
    // Such as in `__all__` or `getattr`.
    for (const [, word] of text.matchAll(/['"]([\p{L}\p{N}_]{1,300})(?=['"])/gu)) shared.add(word);
  }
  return { imported, shared };
}

/** Changes the code, with what stands in an f-string's braces, and leaves comments and strings as they are. */
function mapCode(text: string, change: (code: string) => string): string {
  let [result, from, previous] = ['', 0, ''];
  for (const { 0: token, index } of tokensOf(text)) {
    const isFormatted = index === from && /^(r?[ft]|[ft]r)$/i.test(previous);
    const isPrefix = /^['"]/.test(text[index + token.length] ?? '') && /^[rbuft]{1,2}$/i.test(token);
    result += text.slice(from, index);
    if (isPrefix || token[0] === '#') result += token;
    else if (!/^['"]/.test(token)) result += change(token);
    else if (!isFormatted) result += token;
    else
      result += token.replace(/\{\{|\{([^{}]*)/g, (all, code) =>
        code ? `{${changeField(code, change)}` : all,
      );
    [from, previous] = [index + token.length, token];
  }
  return result + text.slice(from);
}

/** A field's strings and its format, such as `!r:>5d`, are not code. */
function changeField(field: string, change: (code: string) => string): string {
  return field.replace(/'[^']*'?|"[^"]*"?|![rsa]\b|:[^:()[\]]*$|[\p{L}\p{N}_]+|\S/gu, (piece) =>
    /^(['"]|[!:].)/.test(piece) ? piece : change(piece),
  );
}
