import { looseName } from '../../project/folder.ts';
import type { Project } from '../../project/project.ts';
import type { Gathering } from '../../project/gathering.ts';
import { importsOf } from './paths.ts';

export async function takeNamed(gathering: Gathering): Promise<void> {
  for (const source of gathering.sources())
    for (const paths of importsOf(source)) await gathering.need(paths);
}

export function realPathIn({ files }: Pick<Project, 'files'>, path: string): string | undefined {
  return files.has(path) ? path : [...files.keys()].find((each) => looseName(each) === looseName(path));
}
