import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '#core/errors.ts';
import { tokensOf } from '#core/text/python-tokens.ts';
import type { Project } from '../../project/project.ts';
import { NOT_UTF8, readSource, refusalAt, type Source, UNDECODED } from '../../project/source.ts';
import type { CompiledCode, StrategyLanguage } from '../language.ts';
import type { PythonCode } from './isolate/main.ts';
import { opensFiles, takeNamed } from './named.ts';
import { rename } from './rename.ts';
import { SOURCE_NAME, wordsOf } from './tokens.ts';

/** A file that names its encoding is left for Python to decode, unless it begins with a byte-order mark. */
const ENCODING_LINE = /^((?:[ \t]*(?:#.*)?\r?\n)?[ \t]*#.*?coding)[:=]/;
/** Some builds of CPython have these built in, where no file can replace them. */
const SOMETIMES_BUILT_IN = /^(array|binascii|cmath|fcntl|math|mmap|select|unicodedata|zlib)$/;

export const python: StrategyLanguage = {
  sourceName: SOURCE_NAME,
  definesEntry: (text) => /^(def[ \t]+decide_play\b|decide_play ?=)/m.test(text),
  takeNamed,
  opensFiles,
  compile,
  wordsOf,
  rename,
};

/**
 * Python itself finds and compiles the files as it runs. Nothing here can tell which of them it will need,
 * so all are passed on, and only the entry can be refused.
 */
async function compile(project: Project): Promise<CompiledCode> {
  const { entry } = project;
  const source = readSource(project, entry);
  const own = project.files.get(entry) as Uint8Array;
  if (!isUtf8(own) && !namesEncoding(own)) refuseUndecoded(source);

  const files = new Map<string, Uint8Array>();
  const modules = new Set<string>();
  const warnings: string[] = [];
  let namesFunction = false;
  for (const [path, bytes] of project.files) {
    const text = path === entry || SOURCE_NAME.test(path) ? legacyHookDecode(bytes) : null;
    namesFunction ||= text !== null && /\bdecide_play\b/.test(text);
    files.set(path, text === null ? bytes : asPythonReads(text, bytes));
    if (!/\.pyc?$/.test(path)) continue;
    const { dir, name } = posix.parse(path);
    modules.add(name === '__init__' ? posix.basename(dir) : name);
    if (path !== entry && dir === posix.parse(entry).dir && SOMETIMES_BUILT_IN.test(name))
      warnings.push(
        `Here, import ${name} gives your ${path}. On some computers it gives Python's own module. Rename your file to be sure.`,
      );
  }
  if (!namesFunction)
    throw new InputError(`${entry} has no function decide_play. It needs: def decide_play(state):`);
  const sizes = Array.from(files, ([path, { length }]): [string, number] => [path, length]);
  const code = JSON.stringify({ entry, sizes, modules: [...modules] } satisfies PythonCode);
  return { code, map: '', entries: [], importsSearch: false, files, warnings };
}

function namesEncoding(bytes: Uint8Array): boolean {
  return ENCODING_LINE.test(Buffer.from(bytes.subarray(0, 1000)).toString('latin1'));
}

/** Editors also save UTF-16, and accents in Windows-1252. Where the meaning is plain, Python gets it as UTF-8. */
function asPythonReads(text: string, bytes: Uint8Array): Uint8Array {
  const hasMark = bytes[0] >= 0xef;
  if (!hasMark && (isUtf8(bytes) || namesEncoding(bytes))) return bytes;
  return findUndecoded(text) === null ? Buffer.from(text.replace(ENCODING_LINE, '$1 ')) : bytes;
}

/** An accent that was not saved as UTF-8 does no harm in a comment or a docstring. This gives the offset of any other. */
function findUndecoded(text: string): number | null {
  if (!text.includes(UNDECODED)) return null;
  for (const { 0: token, index } of tokensOf(text))
    if (token.includes(UNDECODED) && !/^(#|"""|''')/.test(token)) return index + token.indexOf(UNDECODED);
  return null;
}

function refuseUndecoded(source: Source): void {
  const offset = findUndecoded(source.text);
  if (offset === null) return;
  const lines = source.text.slice(0, offset).split('\n');
  throw refusalAt(source, lines.length, lines[lines.length - 1].length, NOT_UTF8);
}
