import { InputError } from '#core/errors.ts';
import type { Project } from '../../project/project.ts';
import { NOT_UTF8, readSource, refusalAt, type Source, UNDECODED } from '../../project/source.ts';
import type { CompiledCode, StrategyLanguage } from '../language.ts';
import { findInterpreter } from './image.ts';
import { SOURCE_NAME } from './imports.ts';
import type { PythonCode } from './isolate/main.ts';
import { opensFiles, takeNamed } from './named.ts';
import { rename } from './rename.ts';
import { tokensOf, wordsOf } from './tokens.ts';

/** The files reach Python as UTF-8, so a line that declares another encoding no longer holds. */
const ENCODING_LINE = /^((?:.*\n)?[ \t]*#.*?coding)[:=]/;

export const python: StrategyLanguage = {
  sourceName: SOURCE_NAME,
  definesEntry: (text) => /^(def[ \t]+decide_play\b|decide_play ?=)/m.test(text),
  takeNamed,
  opensFiles,
  compile,
  wordsOf,
  rename,
  findInterpreter,
};

/** Python compiles the files itself, as it loads them in the sandbox. So a syntax error shows as a crash. */
async function compile(project: Project): Promise<CompiledCode> {
  const sources = [...project.files]
    .filter(([path, bytes]) => path === project.entry || !bytes.includes(0) || SOURCE_NAME.test(path))
    .map(([path]) => readSource(project, path));
  for (const source of sources) refuseUndecoded(source);
  if (!sources.some(({ text }) => /\bdecide_play\b/.test(text)))
    throw new InputError(`${project.entry} has no function decide_play. It needs: def decide_play(state):`);
  const files = sources.map(({ fileName, text }): [string, string] => [
    fileName,
    SOURCE_NAME.test(fileName) ? text.replace(ENCODING_LINE, '$1 ') : text,
  ]);
  const code = JSON.stringify({ entry: project.entry, files } satisfies PythonCode);
  return { code, map: '', entries: [], importsSearch: false, files: new Map(), warnings: [] };
}

/** An accent that was not saved as UTF-8 does no harm in a comment or a docstring. */
function refuseUndecoded(source: Source): void {
  const { text } = source;
  if (!text.includes(UNDECODED)) return;
  for (const { 0: token, index } of tokensOf(text)) {
    if (!token.includes(UNDECODED) || /^(#|"""|''')/.test(token)) continue;
    const lines = text.slice(0, index + token.indexOf(UNDECODED)).split('\n');
    throw refusalAt(source, lines.length, lines[lines.length - 1].length, NOT_UTF8);
  }
}
