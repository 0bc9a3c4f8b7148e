// A module's name is also a name in the code. Changing a word everywhere changes nothing, unless others have that word too.
// A name that the program may work out as it runs cannot be followed, so it stays.
import { isAscii } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { neutralName } from '../../project/names.ts';
import type { Project } from '../../project/project.ts';
import type { Naming, Renaming } from '../language.ts';
import { STANDARD_MODULES } from './standard-modules.ts';
import { importsIn, SOURCE_NAME, tokensOf } from './tokens.ts';

const WORD = /[\p{L}\p{N}_]+/gu;
const NEUTRAL = /^(part\d+|__\w+__)$/;
const PYTHONS_OWN =
  `abs all any ascii bin bool bytes callable chr compile complex dict dir divmod enumerate eval exec exit
  filter float format getattr globals hash help hex id input int iter len list locals map max min next object oct open ord
  pow print property quit range repr reversed round set slice sorted str sum super tuple type vars zip match case
  decide_play joute`.split(/\s+/);
const READS_NAMES =
  /\b(listdir|scandir|[ir]?glob|iterdir|os\.walk|pkgutil|splitext|with_suffix)\b|\.(stem|suffix)\b/;
const IMPORTS_BY_TEXT = /\b(importlib|__import__|__all__|pkgutil|runpy|exec|eval|sys\.modules)\b/;
const OTHER_ENCODING = /^(.*\n)?.{0,200}#.{0,200}coding[:=][ \t]*(?!utf)\w/i;
/** A text in quotes that is short enough to be a path. */
const QUOTED = /^(['"])([^\n]{1,600})\1$/;
/** What stands for a part of a name that is worked out, as in `f'book{n}.bin'`. */
const GAP = /\{[^{}]*\}|%\d*[a-z]|[*?]/;

const partsOf = (path: string): string[] => path.replace(SOURCE_NAME, '').split('/');
const neutralStem = (part: string): string => part.slice(0, part.length - neutralName(part, '').length);

/** The folders keep their shape. A module keeps a name that Python or the game has too, as `board` is in `state.board`. */
export function rename({ entry, files }: Project, { entryStem, personal }: Naming): Renaming {
  const uses = new Uses(files);
  const names = new Map<string, string>();
  let count = 0;
  const newName = (part: string): string => {
    const isKept = uses.mustStay(part) && !personal.includes(part);
    if (isKept || part === entryStem || NEUTRAL.test(neutralStem(part))) return part;
    if (part === partsOf(entry).at(-1) && !uses.taken.has(entryStem)) return entryStem;
    do count++;
    while (uses.taken.has(`part${count}`) || uses.taken.has(neutralName(part, `part${count}`)));
    return neutralName(part, `part${count}`);
  };
  const renamePart = (part: string): string => names.get(part) ?? part;
  const renameFile = (name: string): string =>
    SOURCE_NAME.test(name) ? `${renamePart(name.replace(SOURCE_NAME, ''))}.py` : renamePart(name);
  const paths = new Map<string, string>();
  for (const path of files.keys()) {
    for (const part of partsOf(path)) if (!names.has(part)) names.set(part, newName(part));
    paths.set(path, partsOf(path).map(renamePart).join('/') + (SOURCE_NAME.test(path) ? '.py' : ''));
  }

  const renameWords = (code: string): string =>
    code.replace(WORD, (word) => (uses.imported.has(word) ? renamePart(word) : word));
  const renameQuoted = (token: string): string => {
    const [, quote, text] = QUOTED.exec(token) ?? [];
    if (text === undefined) return token;
    const parts = text.split('/');
    const last = String(parts.pop());
    if (uses.fileNames.has(last))
      return quote + [...parts.map(renamePart), renameFile(last)].join('/') + quote;
    // A personal name goes even where it may mean something else.
    const renamePersonal = (name: string): string => (personal.includes(name) ? renamePart(name) : name);
    return quote + text.replace(/[^/\\]+/g, renamePersonal).replace(WORD, renamePersonal) + quote;
  };
  return {
    paths,
    rewrite: ({ fileName, text }) =>
      SOURCE_NAME.test(fileName) ? mapCode(text, renameWords, renameQuoted) : text,
  };
}

/** How a project uses the names of its files and folders. */
class Uses {
  /** All its words and names. */
  readonly taken = new Set<string>();
  /** The words by which it imports its own modules. */
  readonly imported = new Set<string>();
  /** The names of its files that have an extension, which in quotes can mean nothing else. */
  readonly fileNames = new Set<string>();
  readonly #parts = new Set<string>();
  /** The names that are those of a data file or a folder. */
  readonly #others = new Set<string>();
  /** The words that may mean something else than a module. */
  readonly #shared = new Set(PYTHONS_OWN);
  /** What else is in quotes, in pieces and in small letters. */
  readonly #pieces = new Set<string>();
  /** The words of names that are also in a file that is not rewritten, as a pickle has the modules of its classes. */
  readonly #inData = new Set<string>();
  #readsNames = false;
  #importsByText = false;

  constructor(files: Project['files']) {
    for (const path of files.keys()) {
      for (const part of partsOf(path)) this.#parts.add(part);
      const name = path.slice(path.lastIndexOf('/') + 1);
      if (name.lastIndexOf('.') > 0) this.fileNames.add(name);
      for (const part of partsOf(path).slice(0, SOURCE_NAME.test(name) ? -1 : undefined))
        this.#others.add(part);
    }
    for (const part of this.#parts) this.taken.add(part);
    const nameWords = new Set([...this.#parts].flatMap((part) => part.match(WORD) ?? []));
    const sources: string[] = [];
    for (const [path, bytes] of files) {
      const text = legacyHookDecode(bytes);
      if (SOURCE_NAME.test(path)) sources.push(text);
      if (SOURCE_NAME.test(path) && (isAscii(bytes) || !OTHER_ENCODING.test(text))) continue;
      // An old pickle has a `c` before a module's name.
      for (const [word] of text.matchAll(WORD))
        for (const each of word[0] === 'c' ? [word, word.slice(1)] : [word])
          if (nameWords.has(each)) this.#inData.add(each);
    }
    for (const text of sources) this.#readImports(text);
    for (const text of sources) this.#readCode(text);
  }

  mustStay(part: string): boolean {
    const stem = part.replace(/(?<=.)\.[^.]*$/, '');
    if (STANDARD_MODULES.has(part) || part === 'joute' || part.endsWith('.pyc')) return true;
    if (stem.match(WORD)?.every((word) => this.#inData.has(word))) return true;
    if (this.imported.has(part) && this.#shared.has(part)) return true;
    if (!this.#importsByText && !this.#others.has(part)) return false;
    const name = part.toLowerCase();
    if (this.#readsNames || this.#pieces.has(name)) return true;
    for (let length = 2; length < name.length; length++)
      if (this.#pieces.has(name.slice(0, length)) || this.#pieces.has(name.slice(-length))) return true;
    return false;
  }

  #readImports(text: string): void {
    for (const { isRelative, parts } of importsIn(text)) {
      const isOwn = isRelative || !(STANDARD_MODULES.has(parts[0]) || parts[0] === 'joute');
      for (const part of parts) {
        if (!isOwn) this.#shared.add(part);
        // A package of its own may have a standard one's name.
        if (this.#parts.has(part) && (isOwn || this.#parts.has(parts[0]))) this.imported.add(part);
      }
    }
  }

  #readCode(text: string): void {
    this.#readsNames ||= READS_NAMES.test(text);
    this.#importsByText ||= IMPORTS_BY_TEXT.test(text);
    for (const [word] of text.matchAll(WORD)) this.taken.add(word);
    const code: string[] = [];
    mapCode(
      text,
      (piece) => String(code.push(piece)),
      (token) => this.#readQuoted(token),
    );
    const tokens = code.flatMap((piece) => piece.match(/[\p{L}\p{N}_]+|\S/gu) ?? []);
    for (const [index, token] of tokens.entries()) {
      if (!this.imported.has(token)) continue;
      const [owner, before, after] = [index - 2, index - 1, index + 1].map((at) => tokens[at]);
      const isMember = before === '.' && !this.imported.has(owner) && owner !== 'from' && owner !== '.';
      const isKeyword = (before === '(' || before === ',') && after === '=';
      if (isMember || isKeyword) this.#shared.add(token);
    }
  }

  #readQuoted(token: string): string {
    const text = QUOTED.exec(token)?.[2] ?? '';
    const parts = text.split('/');
    const isPath = this.fileNames.has(String(parts.at(-1)));
    const others = isPath ? parts.slice(0, -1).filter((part) => !this.#parts.has(part)) : parts;
    for (const piece of others.flatMap((part) => part.split(/\\+/)).flatMap((part) => part.split(GAP))) {
      this.#pieces.add(piece.toLowerCase());
      // Such as in `__all__`, `getattr` or `import_module`.
      if (!/^[\p{L}\p{N}_.]+$/u.test(piece) && !/\bimport\b/.test(piece)) continue;
      for (const [word] of piece.matchAll(WORD)) {
        this.#shared.add(word);
        this.#pieces.add(word.toLowerCase());
      }
    }
    return token;
  }
}

type Change = (text: string) => string;

/** Changes the code, with what stands in an f-string's braces, and the strings. It leaves comments as they are. */
function mapCode(text: string, change: Change, changeQuoted: Change): string {
  let [result, from, previous] = ['', 0, ''];
  for (const { 0: token, index } of tokensOf(text)) {
    const isFormatted = index === from && /^(r?[ft]|[ft]r)$/i.test(previous);
    const isPrefix = /^['"]/.test(text[index + token.length] ?? '') && /^[rbuft]{1,2}$/i.test(token);
    result += text.slice(from, index);
    if (isPrefix || token[0] === '#') result += token;
    else if (!/^['"]/.test(token)) result += change(token);
    else if (!isFormatted) result += changeQuoted(token);
    else
      result += changeQuoted(token).replace(/\{\{|\{([^{}]*)/g, (all, code) =>
        code ? `{${changeField(code, change, changeQuoted)}` : all,
      );
    [from, previous] = [index + token.length, token];
  }
  return result + text.slice(from);
}

/** A field's strings and its format, such as `!r:>5d`, are not code. */
function changeField(field: string, change: Change, changeQuoted: Change): string {
  return field.replace(/'[^']*'?|"[^"]*"?|![rsa]\b|:[^:()[\]]*$|[\p{L}\p{N}_]+|\S/gu, (piece) => {
    if (/^['"]/.test(piece)) return changeQuoted(piece);
    return /^[!:]./.test(piece) ? piece : change(piece);
  });
}
