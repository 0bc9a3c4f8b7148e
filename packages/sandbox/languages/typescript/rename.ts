import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { neutralName } from '../../project/names.ts';
import type { Project } from '../../project/project.ts';
import { isBinaryName } from '../../provided.ts';
import type { Naming, Renaming } from '../language.ts';
import { isDeclaration, SOURCE_NAME } from './paths.ts';
import { OwnFiles, Resolver } from './resolver.ts';
import { specifiersIn } from './specifiers.ts';
import { withoutPaths } from './tsconfig.ts';

/** All the files go into one folder, and each import names its file in full. Settings keep only what changes the play. */
export async function rename(project: Project, { entryStem }: Naming): Promise<Renaming> {
  const { entry, files } = project;
  const own = new OwnFiles(project);
  const resolver = await Resolver.of(entry, own.peek);
  const scope = await resolver.packageOf(entry);
  const hasModules = scope?.fields.type === 'module';

  const paths = new Map<string, string>();
  for (const path of files.keys()) {
    const stem = path === entry ? entryStem : `file${paths.size}`;
    // A binary file with no extension could not be imported.
    const name = neutralName(path, stem, isBinaryName(path) ? '.bin' : '');
    const isModule = await resolver.isDeclaredModule(path);
    // Its extension must now say what its folder's package.json did.
    const marked = name.replace(/\.([jt]s)$/i, isModule ? '.m$1' : '.c$1');
    paths.set(path, isModule === hasModules || isDeclaration(path) ? name : marked);
  }
  if (!SOURCE_NAME.test(entry)) paths.set(entry, `${entryStem}.ts`);

  const texts = new Map<string, string>();
  const replace = (path: string | undefined, settings: object, name?: string): void => {
    const found = own.find([path ?? '']);
    if (found === undefined) return;
    texts.set(found, JSON.stringify(settings));
    if (name !== undefined) paths.set(found, name);
  };
  for (const path of files.keys()) if (/(^|\/)package\.json$/i.test(path)) replace(path, {});
  for (const path of resolver.tsconfig.files) replace(path, {});
  replace(scope?.path, hasModules ? { type: 'module' } : {}, 'package.json');
  replace(resolver.tsconfig.files[0], { compilerOptions: withoutPaths(resolver.tsconfig) }, 'tsconfig.json');

  for (const [path, bytes] of files) {
    if (path !== entry && !SOURCE_NAME.test(path)) continue;
    const text = legacyHookDecode(bytes);
    let [rewritten, done] = ['', 0];
    for (const { name, kind, start, end } of specifiersIn(text)) {
      const meant = own.find(await resolver.candidatesFor(path, name, kind));
      if (meant === undefined || start < done) continue;
      // A file of settings that the code imports is data too.
      if (meant.endsWith('.json') && paths.get(meant) !== 'tsconfig.json') texts.delete(meant);
      rewritten += `${text.slice(done, start)}./${paths.get(meant)}`;
      done = end;
    }
    texts.set(path, rewritten + text.slice(done));
  }
  return { paths, rewrite: ({ fileName, text }) => texts.get(fileName) ?? text };
}
