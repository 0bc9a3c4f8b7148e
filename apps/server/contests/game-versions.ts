// Each version of a game that the server has run is kept, so that its matches still replay once the rules have changed.
import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { Transaction } from '#store/database.ts';
import type { Platform } from '../http/platform.ts';

export type GameCode = Pick<LoadedGame, 'script' | 'pictureScript'>;

export async function keepVersion(
  tx: Transaction,
  { game, script, pictureScript }: LoadedGame,
): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "GameVersion" VALUES (${game.id}, ${game.version}, ${script}, ${pictureScript})
    ON CONFLICT (game, version) DO UPDATE SET script = excluded.script, "pictureScript" = excluded."pictureScript"
    WHERE ("GameVersion".script, "GameVersion"."pictureScript") <> (excluded.script, excluded."pictureScript")`;
}

/** Gives the code of those of these versions that are known. */
export async function codeOfVersions(
  { db, games }: Platform,
  game: string,
  versions: readonly number[],
): Promise<Map<number, GameCode>> {
  const loaded = games.get(game);
  const earlier = versions.filter((version) => version !== loaded?.game.version);
  const kept =
    earlier.length === 0 ? [] : await db.gameVersion.findMany({ where: { game, version: { in: earlier } } });
  const code = new Map<number, GameCode>(kept.map((row) => [row.version, row]));
  return loaded && earlier.length < versions.length ? code.set(loaded.game.version, loaded) : code;
}
