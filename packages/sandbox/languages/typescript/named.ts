// Gathers a project from the folder around its entry.
import { isDeepStrictEqual } from 'node:util';
import type { Gathering } from '../../project/gathering.ts';
import { isJavaScript, RELATIVE } from './paths.ts';
import { type Package, Resolver } from './resolver.ts';
import { looksLikeModule, specifiersIn } from './specifiers.ts';
import { interpret } from './tsconfig.ts';

const COMMONJS =
  /\b(require\s*[(.]|(module|exports)\.\w|typeof (module|exports|require)\b|__(dir|file)name\b)/;

/** Settings are taken only if they may change the play, so that a strategy of one file stays one file. */
export async function takeNamed(gathering: Gathering): Promise<void> {
  const resolver = await Resolver.of(gathering.entry, (path) => gathering.peek(path));
  const scopes = new Set<Package | null>();
  let [usesAliases, hasTypes, hasScripts] = [false, false, false];
  for (const { fileName, text } of gathering.sources()) {
    const seen = new Set<string>();
    for (const { name, kind } of specifiersIn(text)) {
      if (seen.size === seen.add(kind + name).size) continue;
      const candidates = await resolver.candidatesFor(fileName, name, kind);
      if (candidates.length > 0) await gathering.need(candidates);
      usesAliases ||= candidates.length > 0 && !RELATIVE.test(name);
    }
    hasTypes ||= !isJavaScript(fileName);
    hasScripts ||= !looksLikeModule(text) || COMMONJS.test(text);
    scopes.add(await resolver.packageOf(fileName));
  }

  const { files, emit, output, warnings } = resolver.tsconfig;
  const kindsMatter =
    hasScripts || (gathering.files.size > 1 && (output === 'commonjs' || output === 'node'));
  const emitMatters = warnings.length > 0 || !isDeepStrictEqual(emit, interpret(null).emit);
  const packages = [...scopes].filter((scope) => scope !== null);
  const needed = [
    ...(usesAliases || (hasTypes && (kindsMatter || emitMatters)) ? files : []),
    ...resolver.signposts,
    ...(kindsMatter && packages.some(({ fields }) => fields.type === 'module')
      ? packages.map(({ path }) => path)
      : []),
  ];
  for (const path of needed) await gathering.need([path]);
}
