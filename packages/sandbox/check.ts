import { InputError } from '#core/errors.ts';
import type { Seat } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { movesOf, sightOf } from '#core/game/progress.ts';
import { LANGUAGES, type LanguageId, sourceLanguages, spell, usesWebAssembly } from '#core/languages.ts';
import type { CheckResult, Warning } from '#core/match/check.ts';
import { nameOfFault, SYNTAX_ERROR } from '#core/match/faults.ts';
import { makeLevelOpenings } from '#core/match/openings.ts';
import {
  type Fault,
  faultsOf,
  inSeatOrder,
  type MatchRecord,
  type SeatFault,
  UNFINISHED,
} from '#core/match/record.ts';
import { replayRecord } from '#core/match/replay.ts';
import type { MatchPlan } from '#core/match/scoresheet.ts';
import { secretOfDeal } from '#core/match/secret.ts';
import {
  type ContestSettings,
  everySeat,
  isPlainGame,
  type MatchSettings,
  moveMsOf,
} from '#core/match/settings.ts';
import type { Strategy } from './compile.ts';
import { houseStrategy } from './house.ts';
import type { Contender } from './player.ts';
import { MOST_DIFFERENCES } from './protocol.ts';
import type { Sandbox } from './sandbox.ts';

/** The seed is fixed, so that the check gives the same result on a team's laptop and on the server. */
export const CHECK_SEED = 1;
/** A match that looks for warnings stops after this many decisions' budgets, to keep the check short. */
const BUDGETS_A_MATCH = 4;
/** A game that is not plain may last thousands of turns, so its other matches share this many budgets. */
const BUDGETS_IN_ALL = 40;
/** The forecast takes a match that was stopped to have half the turn cap, or this many turns if that is fewer. */
const LONG_MATCH = 2000;

const AGAINST_ALL_MOVES =
  'It makes a fault against an opponent that uses every kind of move, as other teams will.';
const FROM_AN_OPENING =
  'It makes a fault when a match starts from an opening. A few random moves have then been played for both players, so your first call does not have numTurn 0.';

const FAULT_NAMES: Record<Fault, string> = {
  timeout: 'Timeout',
  memory: 'Out of memory',
  crash: 'Crash',
  'illegal-move': 'Illegal move',
};

/** What a contest allows. */
type Admission = Pick<ContestSettings, 'search' | 'languages'>;

/** The upload check: the file compiles, and plays a match from each seat without a fault. */
export async function checkStrategy(
  sandbox: Sandbox,
  game: LoadedGame,
  settings: MatchSettings & Admission,
  compiling: Promise<Strategy>,
): Promise<CheckResult> {
  const name = game.game.checkOpponent;
  const [strategy, house] = await Promise.all([
    admitOrExplain(compiling, settings),
    houseStrategy(game, name),
  ]);
  if (typeof strategy === 'string') return { accepted: false, message: strategy, warnings: [] };

  const differences = new Set<string>();
  const entrant = {
    name: strategy.fileName,
    strategy,
    onDifference: (text: string) => differences.add(text),
  };
  const opponent = { name, strategy: house };
  const warnings = strategy.warnings.map((text): Warning => ({ text }));
  const results: string[] = [];
  const times: number[] = [];
  let turns = 0;
  const seats = everySeat(settings);
  const stopsAfterMs = isPlainGame(game.game, settings)
    ? undefined
    : (BUDGETS_IN_ALL * moveMsOf(settings, strategy.language)) / seats.length;
  for (const seat of seats) {
    const record = await sandbox.play(game, inSeatOrder(settings, seat, entrant, opponent), {
      ...checkPlan(settings),
      stopsAfterMs,
    });
    const faults = faultsOf(record);
    const own = faults.find((fault) => fault.seat === seat);
    if (own)
      return {
        accepted: false,
        message: explainFault(record, own, name, game, strategy.language),
        warnings,
        contents: strategy.contents,
      };
    // If our house strategy made the fault, the platform has failed, and the upload is still untested.
    if (faults.length > 0) throw new Error(`${opponent.name} failed during a check: ${faults[0].detail}`);
    times.push(...record.cpuMs.filter((_, decision) => record.seats[decision] === seat));
    turns += expectedDecisions(record, game) / seats.length;
    results.push(describeResult(record, seat));
  }
  const pace = { decisionMs: times.reduce((sum, ms) => sum + ms, 0) / Math.max(1, times.length), turns };
  warnings.push(...(await findWarnings(sandbox, game, settings, entrant)));
  warnings.push(...[...differences].slice(0, MOST_DIFFERENCES).map((text) => ({ text })));
  return {
    accepted: true,
    message: seats.length > 1 ? `No fault against ${name}: ${bySeat(results)}.` : `No fault: ${results[0]}.`,
    warnings,
    contents: strategy.contents,
    pace: { ...pace, budgetMs: moveMsOf(settings, strategy.language) },
  };
}

function checkPlan(settings: MatchSettings): MatchPlan {
  return { settings, seed: CHECK_SEED, secret: secretOfDeal(CHECK_SEED, 0) };
}

function expectedDecisions(record: MatchRecord, { game }: LoadedGame): number {
  const { reason, moves, settings } = record;
  if (reason !== UNFINISHED) return moves.length;
  const turns = replayRecord(game, record).turns.length;
  return moves.length * Math.max(1, Math.min(settings.maxTurns / 2, LONG_MATCH) / turns);
}

function describeResult({ reason, winner, ranks, scores }: MatchRecord, seat: Seat): string {
  if (reason === UNFINISHED) return 'was stopped early';
  if (scores !== undefined) return `scored ${scores[seat]}`;
  if (ranks !== undefined && ranks.length > 2) return `took place ${ranks[seat]}`;
  return winner === null ? 'drew' : winner === seat ? 'won' : 'lost';
}

function bySeat([result, ...others]: string[], seat = 0): string {
  if (others.length === 0) return `${result} as player ${seat}`;
  return `${result} as player ${seat}, ${bySeat(others, seat + 1)}`;
}

/** Looks for faults that only a tournament would show: against every kind of move, and after an opening. */
async function findWarnings(
  sandbox: Sandbox,
  game: LoadedGame,
  settings: MatchSettings,
  entrant: Contender,
): Promise<Warning[]> {
  /** Plays from the first two seats, each with its opening, up to the first fault. */
  async function findFault(cause: string, name: string, openings: string[][]): Promise<Warning[]> {
    const opponent = { name, strategy: await houseStrategy(game, name) };
    for (const seat of everySeat(settings).slice(0, 2)) {
      const record = await sandbox.play(game, inSeatOrder(settings, seat, entrant, opponent), {
        ...checkPlan(settings),
        opening: openings[seat],
        stopsAfterMs: BUDGETS_A_MATCH * moveMsOf(settings, entrant.strategy.language),
      });
      const own = faultsOf(record).find((fault) => fault.seat === seat);
      if (own)
        return [
          {
            text: `${cause}\n${explainFault(record, own, name, game, entrant.strategy.language)}`,
            match: { record, seat },
          },
        ];
    }
    return [];
  }

  const { checkOpponent, sparringOpponent = 'random' } = game.game;
  const fromStart =
    sparringOpponent === checkOpponent || settings.seats === 1
      ? []
      : await findFault(AGAINST_ALL_MOVES, sparringOpponent, []);
  // If the sparring opponent already caused a fault, use the other one, so a new fault is due to the opening.
  const opponent = fromStart.length > 0 ? checkOpponent : sparringOpponent;
  const openings = makeLevelOpenings(game.game, settings, 2, CHECK_SEED);
  const hasOpenings = openings[0].length > 0;
  return [...fromStart, ...(hasOpenings ? await findFault(FROM_AN_OPENING, opponent, openings) : [])];
}

/** Returns the compiled strategy, or a message that says why the contest refuses it. */
export async function admitOrExplain(
  compiling: Promise<Strategy>,
  admission: Admission,
): Promise<Strategy | string> {
  try {
    const strategy = await compiling;
    const allowed = sourceLanguages(admission);
    if (!allowed.includes(strategy.language))
      return `${LANGUAGES[strategy.language].name} is turned off in this contest. Write your strategy in ${allowed.map((id) => LANGUAGES[id].name).join(', ')}.`;
    if (usesWebAssembly(strategy) && !admission.languages.includes('webassembly'))
      return 'WebAssembly is turned off in this contest, so a strategy cannot import a .wasm file. Ask the organizer to allow it.';
    if (!strategy.importsSearch || admission.search) return strategy;
    return 'This contest does not allow "joute/search": write your own search.';
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function explainFault(
  record: MatchRecord,
  { seat, decision, reason, detail }: SeatFault,
  opponent: string,
  { game }: LoadedGame,
  language: LanguageId,
): string {
  if (nameOfFault({ reason, detail }) === SYNTAX_ERROR) return detail;
  const { rules, steps, turns } = replayRecord(game, record);
  const turn = turns.findIndex((plays) => plays.some((play) => play.decision === decision));
  const sight = sightOf(rules, steps[turn], seat);
  const moves = movesOf(sight);
  const log = record.logs[decision].trimEnd();
  const [fault, numTurn] = [FAULT_NAMES[reason], spell(language, 'numTurn')];
  const lastMoves = moves.length > 6 ? ['…', ...moves.slice(-6)] : moves;
  return [
    record.players.length > 1
      ? `${fault} on turn ${turn + 1} (${numTurn} ${sight.turns[seat]}), as player ${seat} against ${opponent}.\n${detail}`
      : `${fault} on turn ${turn + 1} (${numTurn} ${sight.turns[seat]}).\n${detail}`,
    moves.length > 0 && `The moves before it: ${lastMoves.join(' ')}`,
    log && `Your log on that turn:\n${log}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
