import { realPathIn } from './named.ts';
import { neutralName } from '../../project/names.ts';
import type { Project } from '../../project/project.ts';
import type { Naming, Renaming } from '../language.ts';
import { candidatesFor, RELATIVE, SOURCE_NAME } from './paths.ts';

/** Wider than the scan for imports, since the compiler also follows one that has a comment inside it. */
const SPECIFIER =
  /(\b(?:from|import|require)[\s(]{0,300}(?:(?:\/\*[^*]{0,300}\*\/|\/\/.{0,300}\n)[\s(]{0,300}){0,4}['"`])(\.[^'"`\n]{0,300})(?=['"`])/g;

/** All the files go into one folder, and each import names its file in full. */
export function rename({ entry, files }: Project, { entryStem }: Naming): Renaming {
  const paths = new Map(
    [...files.keys()].map((path, index) => {
      if (path !== entry) return [path, neutralName(path, `file${index}`)];
      return [path, SOURCE_NAME.test(path) ? neutralName(path, entryStem) : `${entryStem}.ts`];
    }),
  );
  return {
    paths,
    rewrite({ fileName, text }) {
      if (fileName !== entry && !SOURCE_NAME.test(fileName)) return text;
      return text.replace(SPECIFIER, (whole, before: string, specifier: string) => {
        const meant = candidatesFor(fileName, specifier).map((path) => realPathIn({ files }, path)).find(Boolean);
        return meant === undefined || !RELATIVE.test(specifier) ? whole : `${before}./${paths.get(meant)}`;
      });
    },
  };
}
