import { createContest } from '../contests/contests.ts';
import { keepVersion } from '../contests/game-versions.ts';
import type { Platform } from '../http/platform.ts';
import { adoptVersion } from './new-version.ts';

/** Makes the first contest, and tells workers which rules this server runs. */
export async function openContests(platform: Platform): Promise<void> {
  const { db, games, queue, logger } = platform;
  const lacking = await db.contest.findMany({ where: { game: { notIn: [...games.keys()] } } });
  for (const { slug, game } of lacking)
    logger.warn(`The contest ${slug} needs the game ${game}. Give its folder with --game.`);
  // Workers would refuse their jobs one by one, ahead of other work. The dispatcher offers the rest again.
  if (lacking.length > 0) await queue.empty();
  if ((await db.contest.count()) === 0)
    await createContest(platform, { slug: 'walle', name: 'The Wall-e challenge', game: 'walle' });
  for (const { game: id } of await db.contest.findMany({ distinct: 'game', select: { game: true } })) {
    const loaded = games.get(id);
    if (loaded === undefined) continue;
    await keepVersion(db, loaded);
    await db.$transaction((tx) => adoptVersion(tx, loaded.game, logger));
  }
}
