// What `joute submit` sends. It says so first, unless that is only the file that it was given.
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { isZipName } from '#core/languages.ts';
import { printable } from '#core/text/text.ts';
import { loadGames } from '#games/load.ts';
import { readPublished } from '#games/starter.ts';
import { type Bounds, tooLarge } from '#sandbox/project/bounds.ts';
import { isStarter } from '#sandbox/project/published.ts';
import { packProject } from '#sandbox/project/upload.ts';
import { inputError, t, translateText } from '../language.ts';
import { warn } from '../output.ts';
import { readStrategyFile } from './files.ts';
import { gameOfFolder, isGameFolder } from './game-options.ts';
import { isFolder, readProject } from './project.ts';

export async function prepareUpload(path: string, bounds: Bounds, token?: string): Promise<StrategyFile> {
  const file =
    isZipName(path) && !isFolder(path) ? await readStrategyFile(path) : await pack(path, bounds, token);
  if (file.bytes.length > bounds.bytes) throw tooLarge(file.fileName, bounds);
  return file;
}

async function pack(path: string, bounds: Bounds, token?: string): Promise<StrategyFile> {
  const ownGames = [gameOfFolder() ?? ''].filter((game) => game !== '' && isGameFolder(game));
  const published = await readPublished((await loadGames(ownGames)).values());
  const project = await readProject(path, { bounds, published });
  const { entry, files, warnings = [] } = project;
  for (const [name, bytes] of files)
    if (token !== undefined && Buffer.from(bytes).includes(token))
      throw inputError("{file} holds your team's token, so nothing was sent. Take it out of that file.", {
        file: printable(name),
      });
  for (const text of warnings) warn(`${t('WARNING.')} ${translateText(text)}`);
  if (isStarter(files.get(entry) as Uint8Array, published) && warnings.length === 0)
    warn(t('{file} is the untouched starter.', { file: printable(entry) }));
  if (files.size > 1 || isFolder(path))
    warn(t('Sending {files}.', { files: [...files.keys()].map(printable).join(', ') }));
  return packProject(project);
}
