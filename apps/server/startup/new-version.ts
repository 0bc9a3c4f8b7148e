// Moves a game's contests to the version of its rules that the server now runs.

import { isDeepStrictEqual } from 'node:util';
import type { MessageKey } from '#api/messages/message.ts';
import { InputError } from '#core/errors.ts';
import type { Game } from '#core/game/game.ts';
import { type ChosenSettings, makeMatchSettings, seatsOf } from '#core/match/settings.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
import type { Contest, Prisma, Stage, Transaction } from '#store/database.ts';
import type { Logger } from '#store/service/logger.ts';
import { makeContestSettings } from '../contests/settings.ts';
import { ownSettingsOf } from '../contests/stages.ts';
import { describeChanges } from '../http/audit.ts';
import { restartPractice } from '../practice/schedule.ts';

export async function adoptVersion(tx: Transaction, game: Game, logger: Logger): Promise<void> {
  const practising = await closeFriendlies(tx, game);
  for (const contest of await tx.contest.findMany({ where: { game: game.id }, include: { stages: true } })) {
    const isCurrent = suitsGame(contest, game);
    if (!isCurrent) await adoptSettings(tx, game, contest, logger);
    if (!isCurrent || practising.has(contest.id)) await restartPractice(tx, contest.id);
  }
  const active = { contest: { game: game.id }, kind: 'tournament', status: { in: ACTIVE_STATUSES } } as const;
  await tx.series.updateMany({ where: { ...active, gameVersion: game.version }, data: { reason: null } });
  await tx.series.updateMany({
    where: { ...active, gameVersion: { not: game.version } },
    data: { reason: 'other-rules' satisfies MessageKey },
  });
}

/** No worker could finish a friendly of another version. It gives the contests that have such practice. */
async function closeFriendlies(tx: Transaction, { id, version }: Game): Promise<Set<number>> {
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
  return new Set(stranded.flatMap(({ series }) => series?.contestId ?? []));
}

/** A game may gain or lose a setting with no new version, if the same moves still give the same results. */
function suitsGame({ stages, ...contest }: Contest & { stages: Stage[] }, game: Game): boolean {
  const named = [settingsOf(contest), ...stages.map(ownSettingsOf)].flatMap(({ rules = {} }) =>
    Object.keys(rules),
  );
  return (
    contest.gameVersion === game.version &&
    isDeepStrictEqual(new Set(named), new Set(Object.keys(game.settings)))
  );
}

/** The new version may have other settings or seats, or have gained scores. */
async function adoptSettings(
  tx: Transaction,
  game: Game,
  contest: Contest & { stages: Stage[] },
  logger: Logger,
): Promise<void> {
  const report = (whose: string, before: ChosenSettings, after: ChosenSettings): void => {
    const flatten = ({ rules, seats }: ChosenSettings): object => ({ ...rules, seats });
    const gone = Object.fromEntries(Object.keys(flatten(before)).map((name) => [name, undefined]));
    const changes = describeChanges(flatten(before), { ...gone, ...flatten(after) });
    if (changes !== '')
      logger.warn(`Version ${game.version} of ${game.name} changes the settings of ${whose}: ${changes}`);
  };
  const before = settingsOf(contest);
  const { seats: _, rules: __, ...rest } = before;
  const settings = { ...makeContestSettings(game, { ...rest, ...keepUsable(game, {}, before) }) };
  report(contest.slug, before, settings);
  await tx.contest.update({ where: { id: contest.id }, data: { gameVersion: game.version, settings } });

  for (const stage of contest.stages) {
    const { id, key } = stage;
    const { seats, rules, ...others } = ownSettingsOf(stage);
    if (seats === undefined && rules === undefined) continue;
    const own = { ...others, ...keepUsable(game, settings, { seats, rules }) };
    report(`${contest.slug}'s stage ${key}`, { seats, rules }, own);
    await tx.stage.update({ where: { id }, data: { settings: own as Prisma.InputJsonObject } });
  }
}

/** Of these seats and rules, those that the game can still be played with, on top of `base`. */
function keepUsable(
  game: Game,
  base: ChosenSettings,
  chosen: ChosenSettings,
): Pick<ChosenSettings, 'seats' | 'rules'> {
  const { min, max } = seatsOf(game);
  const seats =
    chosen.seats !== undefined && chosen.seats >= min && chosen.seats <= max ? chosen.seats : undefined;
  const canPlay = (rules: object): boolean => {
    try {
      return Boolean(
        makeMatchSettings(game, { ...base, seats: seats ?? base.seats, rules: { ...base.rules, ...rules } }),
      );
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  const known = Object.entries(chosen.rules ?? {}).filter(([name]) => Object.hasOwn(game.settings, name));
  // Some values are playable only together, so they are first tried together.
  const rules = canPlay(Object.fromEntries(known)) ? Object.fromEntries(known) : {};
  for (const [name, value] of known)
    if (canPlay({ ...rules, [name]: value })) Object.assign(rules, { [name]: value });
  return { seats, ...(chosen.rules && { rules }) };
}
