import type { MessageKey } from '#api/messages/message.ts';
import type { Game } from '#core/game/game.ts';
import { makeMatchSettings, seatsOf } from '#core/match/settings.ts';
import type { Transaction } from '#store/database.ts';
import { createContest } from '../contests/contests.ts';
import { keepVersion } from '../contests/game-versions.ts';
import { settingsOf } from '../contests/settings.ts';
import type { Platform } from '../http/platform.ts';
import { restartPractice } from '../practice/schedule.ts';

/** Makes the first contest, and tells workers which rules this server runs. */
export async function openContests(platform: Platform): Promise<void> {
  const { db, games, logger } = platform;
  for (const { slug, game } of await db.contest.findMany({ where: { game: { notIn: [...games.keys()] } } }))
    logger.warn(`The contest ${slug} needs the game ${game}. Give its folder with --game.`);
  if ((await db.contest.count()) === 0)
    await createContest(platform, {
      slug: 'walle',
      name: 'The Wall-e challenge',
      game: 'walle',
      settings: { openings: 'mixed' },
    });
  for (const { game: id } of await db.contest.findMany({ distinct: 'game', select: { game: true } })) {
    const loaded = games.get(id);
    if (loaded === undefined) continue;
    await keepVersion(db, loaded);
    await db.$transaction((tx) => adoptVersion(tx, loaded.game));
  }
}

/** Moves a game's contests to this version of its rules. No worker could finish a friendly of another version. */
async function adoptVersion(tx: Transaction, game: Game): Promise<void> {
  const { id, version } = game;
  const stranded = await tx.match.findMany({
    where: {
      status: { in: ['waiting', 'open'] },
      owner: { team: { contest: { game: id } } },
      NOT: { record: { contains: `"gameVersion":${version},` } },
    },
    select: { id: true, series: { select: { contestId: true } } },
  });
  const requested = stranded.filter(({ series }) => series === null).map((match) => match.id);
  await tx.match.updateMany({
    where: { id: { in: requested } },
    data: { status: 'refused', message: 'rules-changed' satisfies MessageKey },
  });
  await tx.task.deleteMany({ where: { matchId: { in: requested } } });

  const practising = [...new Set(stranded.flatMap(({ series }) => series?.contestId ?? []))];
  const outdated = await tx.contest.findMany({
    where: { game: id, OR: [{ gameVersion: { not: version } }, { id: { in: practising } }] },
  });
  for (const contest of outdated) {
    await restartPractice(tx, contest.id);
    // The new version may have other seats, or have gained scores.
    const { seats: chosen, rankBy: _, ...settings } = settingsOf(contest);
    const { seats: usual } = makeMatchSettings(game);
    const { min, max } = seatsOf(game);
    const seats = usual && chosen && chosen >= min && chosen <= max ? chosen : usual;
    await tx.contest.update({
      where: { id: contest.id },
      data: { gameVersion: version, settings: { ...settings, seats, rankBy: game.rankBy } },
    });
  }
}
