import { nameKey } from '#api/names.ts';
import { WEEKEND } from '#api/weekend.ts';
import { InputError } from '#core/errors.ts';
import { createContest } from '../contests/contests.ts';
import { readSamples } from '../games/samples.ts';
import type { Platform } from '../http/platform.ts';
import { receiveSubmission } from '../submissions/submissions.ts';
import { createTeam } from '../teams/teams.ts';
import { startTournament } from '../tournaments/start.ts';

const DEMO = { slug: 'demo', name: 'Wall-e demo', game: 'walle' } as const;

/** Enters the sample strategies in a contest of their own, once, and starts a Friday tournament. */
export async function startDemo(platform: Platform): Promise<void> {
  const { db } = platform;
  await createContest(platform, DEMO);
  const contest = await db.contest.findUniqueOrThrow({ where: { slug: DEMO.slug } });
  if (contest.name !== DEMO.name) {
    throw new InputError(`--demo needs the slug "${DEMO.slug}", which one of your own contests has.`);
  }
  await db.contest.update({ where: { id: contest.id }, data: { registrationOpen: false } });

  for (const { fileName, bytes } of await readSamples()) {
    // A sample's first line is `// Name: what it does`.
    const name = bytes.toString().slice('// '.length, bytes.indexOf(':'));
    const team =
      (await db.team.findFirst({ where: { contestId: contest.id, nameKey: nameKey(name) } })) ??
      (await createTeam(db, contest, { name, confirmed: true }));
    if ((await db.submission.count({ where: { teamId: team.id } })) === 0) {
      await receiveSubmission(db, contest, team.id, { fileName, bytes }, { at: new Date() });
    }
  }
  await startTournament(platform, contest, { kind: WEEKEND[0].key });
}
