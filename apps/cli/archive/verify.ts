import { text } from 'node:stream/consumers';
import { InputError } from '#core/errors.ts';
import type { Game } from '#core/game/game.ts';
import { type Manifest, PATHS } from '#core/ranking/archive.ts';
import type { TotalRow } from '#core/ranking/totals.ts';
import type { Archive } from './archive.ts';
import { Problems } from './problems.ts';
import { verifyTotals } from './totals.ts';
import { type RecountedTournament, verifyTournament } from './tournament.ts';

export interface Verification {
  readonly verified: boolean;
  readonly contest: string;
  readonly tournaments: readonly RecountedTournament[];
  /** Only a contest with adjustments has them. */
  readonly totals?: readonly TotalRow[];
  readonly problems: readonly string[];
}

export async function verifyArchive(archive: Archive, manifest: Manifest, game: Game): Promise<Verification> {
  const problems = new Problems();
  await problems.during('Checksums', () => checkSums(archive, problems));
  const tournaments: RecountedTournament[] = [];
  for (const tournament of manifest.tournaments) {
    await problems.during(`Tournament ${tournament.id}`, async () => {
      const { gameVersion } = tournament;
      const isEarlier = gameVersion !== game.version;
      const rules = isEarlier ? await readEarlierRules(archive, game, gameVersion) : game;
      const recounted = await verifyTournament({ archive, manifest, game: rules, problems }, tournament);
      tournaments.push({ ...recounted, ...(isEarlier && { rulesFromArchive: gameVersion }) });
    });
  }
  let totals: TotalRow[] | undefined;
  await problems.during('Totals', () => {
    totals = verifyTotals(manifest, problems);
  });
  return {
    verified: problems.all.length === 0,
    contest: manifest.contest.name,
    tournaments,
    totals,
    problems: problems.all,
  };
}

async function readEarlierRules(archive: Archive, { name, version }: Game, wanted: number): Promise<Game> {
  if (!archive.names.includes(PATHS.rules(wanted))) {
    throw new InputError(
      `It was played under version ${wanted} of ${name}, and this is version ${version}. Verify it with the Joute or the game folder of its time.`,
    );
  }
  const { confineGame } = await import('#sandbox/confined-game.ts');
  return confineGame(await text(archive.read(PATHS.rules(wanted))));
}

/** Checksums catch the changes that a replay cannot, such as to a log, a name or a date. */
async function checkSums(archive: Archive, problems: Problems): Promise<void> {
  const lines = (await text(archive.read(PATHS.sums))).trimEnd().split('\n');
  const sums = new Map(lines.map((line) => [line.slice(66), line.slice(0, 64)]));
  for (const [name, sum] of sums) {
    await problems.during('Checksums', async () => {
      if ((await archive.sha256(name)) !== sum) throw new InputError(`${name} was altered.`);
    });
  }
  const expected = new Set([PATHS.sums, ...sums.keys()]);
  for (const name of archive.names)
    if (!expected.delete(name)) problems.note('Checksums', `${name} was added.`);
}
