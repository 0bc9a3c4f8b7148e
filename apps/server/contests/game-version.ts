import type { Game } from '#core/game/game.ts';
import { PRACTICE, REQUESTED } from '#core/match/friendly.ts';
import type { Prisma, Transaction } from '#store/database.ts';
import { restartPractice } from '../practice/schedule.ts';

/** Moves a game's contests to this version of its rules. No worker could finish a friendly of another. */
export async function adoptVersion(tx: Transaction, { id, version }: Game): Promise<void> {
  const stranded = {
    status: { in: ['waiting', 'open'] },
    NOT: { record: { contains: `"gameVersion":${version},` } },
  } satisfies Prisma.FriendlyWhereInput;

  await tx.friendly.updateMany({
    where: { ...stranded, purpose: { in: [...REQUESTED] }, team: { contest: { game: id } } },
    data: {
      status: 'refused',
      message: 'The rules of the game have changed since this match began. Start a new one.',
      draft: null,
      problem: null,
      stuck: false,
    },
  });
  const hasStrandedPractice = {
    some: { friendlies: { some: { ...stranded, purpose: { in: [...PRACTICE] } } } },
  };
  const outdated = await tx.contest.findMany({
    where: { game: id, OR: [{ gameVersion: { not: version } }, { teams: hasStrandedPractice }] },
  });
  for (const contest of outdated) {
    await restartPractice(tx, { contestId: contest.id });
    await tx.contest.update({ where: { id: contest.id }, data: { gameVersion: version } });
  }
}
