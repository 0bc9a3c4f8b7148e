import type { Forecast } from '#api/organizing.ts';
import type { Game } from '#core/game/game.ts';
import {
  type ContestSettings,
  isPlainGame,
  longestMoveMs,
  makeMatchSettings,
  rulesOf,
} from '#core/match/settings.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { type Fit, forecastMs, setupLeftMs, whatFits } from '#core/ranking/forecast.ts';
import { countEntries, type FormatChoice, type TournamentPlan } from '#core/ranking/formats/format.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { makePlan } from '#core/ranking/formats/planner.ts';
import { countMatchups, matchupsOf } from '#core/ranking/formats/round-robin.ts';
import type { Contest, Database } from '#store/database.ts';
import { COMPETING, type Entry, findEntries, findExtensions } from '#store/entries.ts';
import { gameOf } from '../contests/contests.ts';
import { formatChoiceOf, settingsOfStage, stageCalled } from '../contests/stages.ts';
import type { Platform } from '../http/platform.ts';
import type { Library } from '../submissions/projects.ts';
import { chooseLineup } from '../tournaments/lineup.ts';
import type { Tournament } from '../tournaments/tournaments.ts';
import { type Capacity, readCapacity } from './capacity.ts';
import { pacesOf } from './paces.ts';
import { earlierTimes, groupOf, strategyOf, type TimedGroup, timedGroups } from './times.ts';

type Workload = Pick<Forecast, 'matches' | 'pairings' | 'pairingsTimed' | 'coreMs'>;

/** A larger field is judged by this many of its pairings. */
const PAIRINGS_WEIGHED = 2000;

/** How long a tournament would take if it started now. With `minutes`, also the best one that would fit in them. */
export async function forecastAhead(
  platform: Platform,
  contest: Contest,
  query: { stage?: string; minutes?: number },
): Promise<Forecast> {
  const { db, games } = platform;
  const game = games.get(contest.game)?.game;
  const stage =
    query.stage === undefined
      ? null
      : stageCalled(await db.stage.findMany({ where: { contestId: contest.id } }), query.stage);
  const choice: FormatChoice = stage === null ? { format: 'round-robin' } : formatChoiceOf(stage);
  const settings =
    stage === null ? settingsOf(contest) : settingsOfStage(gameOf(platform, contest).game, contest, stage);
  const lineup = await chooseLineup(db, await likelyEntries(db, contest.id, stage?.deadline), {
    format: choice.format,
    game: games.get(contest.game),
    admit: (teams) => teams.slice(0, stage?.top ?? undefined),
  });
  const plan = makePlan(choice, { settings, seed: 0 }, lineup);
  const { matchups, count } = likelyMatchups(plan);
  const matches = count === 0 ? 0 : FORMATS[choice.format].size(plan, []);
  const timeOf = await earlierTimes(db, contest.id, settings);
  const groups = matchups
    .map((seats) => groupOf(seats.map((entry) => strategyOf(lineup[entry].submissionId, lineup[entry].name))))
    .map((group) => ({ group, measuredMs: timeOf(group), matchesLeft: matches / matchups.length }));
  const play = await weigh({ db, games }, game, groups, settings, matches, count);

  const capacity = await readCapacity(db, { contestId: contest.id });
  const { cores, isHeld } = capacity;
  const costOf = (size: Pick<FormatChoice, 'format'> & Omit<Fit, 'format'>): number =>
    (play.coreMs / (matches || 1)) * size.matches +
    setupLeftMs({
      ...settings,
      ...size,
      entries: lineup.length,
      matchesTotal: size.matches,
      matchesDone: 0,
      cores,
      firstSetupMs: null,
    });
  const forecast = complete(
    { ...play, coreMs: costOf({ format: choice.format, matches }) },
    game,
    settings,
    capacity,
  );
  if (query.minutes === undefined) return forecast;
  const fit =
    matches === 0 || isHeld
      ? null
      : whatFits(lineup.length, settings, query.minutes * 60_000 * cores, costOf);
  return { ...forecast, fits: fit && { ...fit, durationMs: costOf(fit) / cores } };
}

/** A start waits for the checks, so a team counts from its first upload. An accepted one stands for it, since that was timed. */
async function likelyEntries(db: Database, contestId: number, deadline?: Date | null): Promise<Entry[]> {
  const teams = { contestId, ...COMPETING };
  const inTime = { deadline, extensions: await findExtensions(db, contestId, deadline) };
  const newest = await findEntries(db, teams, { ...inTime, withUnchecked: true });
  const accepted = await findEntries(db, teams, inTime);
  return [...new Map([...newest, ...accepted].map((entry) => [entry.teamId, entry])).values()];
}

/** Some of the tables that may be played, and how many different ones there are. Who will meet in later rounds is not known. */
function likelyMatchups(plan: TournamentPlan): { matchups: (readonly number[])[]; count: number } {
  const { seeding, references, settings } = plan;
  const entries = countEntries(plan);
  const size = { seats: settings.seats, matchesPerPairing: 1 };
  const meetsReferences = FORMATS[plan.format].references === 'opponents';
  if (!meetsReferences && entries < settings.seats) return { matchups: [], count: 0 };
  const count = meetsReferences ? seeding.length * references.length : countMatchups(entries, size);
  const matchupAt = meetsReferences
    ? (index: number) => ({
        seats: [seeding[index % seeding.length], references[Math.floor(index / seeding.length)]],
      })
    : matchupsOf(entries, size, 0);
  const length = Math.min(count, PAIRINGS_WEIGHED);
  return {
    matchups: Array.from({ length }, (_, at) => matchupAt(Math.floor((at * count) / length)).seats),
    count,
  };
}

/** How long the rest of a tournament will take. */
export async function forecastLeft({ db, games }: Platform, tournament: Tournament): Promise<Forecast> {
  const { contestId, seriesId, terms, matchesDone, matchesTotal, judgedMs, requestsMs } = tournament;
  const settings = settingsOf(tournament);
  const contest = await db.contest.findUniqueOrThrow({ where: { id: contestId } });
  const game = games.get(contest.game)?.game;
  const seen = await timedGroups(db, { id: seriesId, matchesDone }, true);
  // Earlier matches are only a first guess. The tournament's own were timed on today's machines.
  if (seen.every(({ measuredMs }) => measuredMs === null)) {
    const timeOf = await earlierTimes(db, contestId, settings);
    for (const each of seen) each.measuredMs = timeOf(each.group);
  }
  // The matches that are not written yet are taken to be like those that are.
  const matches = matchesTotal - matchesDone;
  const unwritten = matches - seen.reduce((sum, { matchesLeft }) => sum + matchesLeft, 0);
  const groups = seen.map((each) => ({ ...each, matchesLeft: each.matchesLeft + unwritten / seen.length }));
  const play = await weigh({ db, games }, game, groups, settings, matches, groups.length);

  const { status, lastSubmissionId } = tournament;
  const awaited = status === 'preparing' ? { contestId, submissionId: { lte: lastSubmissionId } } : null;
  const capacity = await readCapacity(db, awaited);
  const { cores, joinedCores } = capacity;
  const { _avg } = await db.match.aggregate({
    where: { seriesId, finishOrder: { lte: 2 * groups.length } },
    _avg: { setupMs: true },
  });
  const entries = await db.participant.count({ where: { seriesId } });
  const setupMs = setupLeftMs({
    ...settings,
    format: terms.format,
    entries,
    matchesTotal,
    matchesDone,
    cores,
    firstSetupMs: _avg.setupMs,
  });
  // Teams' requests will go on taking the share that they have had, unless only joined machines are left.
  const share = judgedMs === 0 || joinedCores === cores ? 0 : Math.min(1 / 9, requestsMs / judgedMs);
  return complete({ ...play, coreMs: (play.coreMs + setupMs) * (1 + share) }, game, settings, capacity);
}

/** The groups stand for this many `matches` and `pairings`. */
async function weigh(
  library: Library,
  game: Game | undefined,
  groups: readonly TimedGroup[],
  settings: ContestSettings,
  matches: number,
  pairings: number,
): Promise<Workload> {
  const paceOf = await pacesOf(library, groupOf(groups.flatMap(({ group }) => group)), settings);
  const timed = groups.filter(({ measuredMs }) => measuredMs !== null).length;
  return {
    matches,
    pairings,
    pairingsTimed: Math.round((timed * pairings) / (groups.length || 1)),
    coreMs: forecastMs(
      groups.map(({ group, ...work }) => ({ ...work, paces: group.map(paceOf) })),
      // The check's opponent is weak, so in a plain game its matches are shorter than those between teams.
      game && isPlainGame(game, makeMatchSettings(game)) ? settings.maxTurns / 2 : 0,
    ),
  };
}

function complete(
  work: Workload,
  game: Game | undefined,
  settings: ContestSettings,
  { cores, joinedCores, isHeld }: Capacity,
): Forecast {
  const { seats, maxTurns } = settings;
  // Seats that move together each have their whole budget.
  const movers = game && rulesOf(game, makeMatchSettings(game)).playAll ? seats : 1;
  const worstCoreMs = work.matches * maxTurns * movers * longestMoveMs(settings);
  // A match cannot be shared between cores.
  const used = Math.min(cores, Math.max(1, work.matches));
  return { ...work, worstCoreMs, cores, joinedCores, durationMs: isHeld ? null : work.coreMs / used };
}
