import { InputError } from '#core/errors.ts';
import type { Seat } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { CheckResult, Warning } from '#core/match/check.ts';
import { makeLevelOpenings } from '#core/match/openings.ts';
import { type Fault, faultySeat, inSeatOrder, type MatchRecord, opponentOf } from '#core/match/record.ts';
import { replayRecord } from '#core/match/replay.ts';
import type { MatchSettings } from '#core/match/settings.ts';
import type { Strategy } from './compile/compile.ts';
import { houseStrategy } from './house.ts';
import type { Contender } from './player.ts';
import type { Sandbox } from './sandbox.ts';

/** The seed is fixed, so that the check gives the same result on a team's laptop and on the server. */
export const CHECK_SEED = 1;
/** A match that looks for warnings stops after this many decisions' budgets, to keep the check short. */
const BUDGETS_A_MATCH = 4;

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

/** The upload check: the file compiles, and plays a match from each seat without a fault. */
export async function checkStrategy(
  sandbox: Sandbox,
  game: LoadedGame,
  settings: MatchSettings & { readonly search?: boolean },
  compiling: Promise<Strategy>,
): Promise<CheckResult> {
  const name = game.game.checkOpponent;
  const [strategy, house] = await Promise.all([
    admitOrExplain(compiling, settings),
    houseStrategy(game, name),
  ]);
  if (typeof strategy === 'string') return { accepted: false, message: strategy, warnings: [] };

  const entrant = { name: strategy.fileName, strategy };
  const opponent = { name, strategy: house };
  const warnings = strategy.warnings.map((text): Warning => ({ text }));
  const results: string[] = [];
  const times: number[] = [];
  let turns = 0;
  for (const seat of [0, 1] as const) {
    const contenders = inSeatOrder(seat, entrant, opponent);
    const record = await sandbox.play(game, contenders, { settings, seed: CHECK_SEED });
    const faulty = faultySeat(record);
    if (faulty === seat) return { accepted: false, message: explainFault(record, seat, game), warnings };
    // If our house strategy made the fault, the platform has failed, and the upload is still untested.
    if (faulty !== null) throw new Error(`${opponent.name} failed during a check: ${record.detail}`);
    times.push(...record.cpuMs.filter((_, decision) => record.seats[decision] === seat));
    turns += record.moves.length / 2;
    results.push(
      `${record.winner === null ? 'drew' : record.winner === seat ? 'won' : 'lost'} as player ${seat}`,
    );
  }
  const pace = { decisionMs: times.reduce((sum, ms) => sum + ms, 0) / Math.max(1, times.length), turns };
  warnings.push(...(await findWarnings(sandbox, game, settings, entrant)));
  return {
    accepted: true,
    message: `No fault against ${opponent.name}: ${results.join(', ')}.`,
    warnings,
    pace,
  };
}

/** Looks for faults that only a tournament would show: against every kind of move, and after an opening. */
async function findWarnings(
  sandbox: Sandbox,
  game: LoadedGame,
  settings: MatchSettings,
  entrant: Contender,
): Promise<Warning[]> {
  /** Plays from each seat, with that seat's opening, up to the first fault. */
  async function findFault(cause: string, name: string, openings: string[][]): Promise<Warning[]> {
    const opponent = { name, strategy: await houseStrategy(game, name) };
    for (const seat of [0, 1] as const) {
      const record = await sandbox.play(game, inSeatOrder(seat, entrant, opponent), {
        settings,
        seed: CHECK_SEED,
        opening: openings[seat],
        stopsAfterMs: BUDGETS_A_MATCH * settings.moveMs,
      });
      if (faultySeat(record) === seat)
        return [{ text: `${cause}\n${explainFault(record, seat, game)}`, match: { record, seat } }];
    }
    return [];
  }

  const { checkOpponent, sparringOpponent = 'random' } = game.game;
  const fromStart =
    sparringOpponent === checkOpponent ? [] : await findFault(AGAINST_ALL_MOVES, sparringOpponent, []);
  // If the sparring opponent already caused a fault, use the other one, so a new fault is due to the opening.
  const opponent = fromStart.length > 0 ? checkOpponent : sparringOpponent;
  const openings = makeLevelOpenings(game.game, settings, 2, CHECK_SEED);
  const hasOpenings = openings[0].length > 0;
  return [...fromStart, ...(hasOpenings ? await findFault(FROM_AN_OPENING, opponent, openings) : [])];
}

/** Returns the compiled strategy, or a message that says why the contest refuses it. */
export async function admitOrExplain(
  compiling: Promise<Strategy>,
  { search }: { readonly search?: boolean },
): Promise<Strategy | string> {
  try {
    const strategy = await compiling;
    if (!strategy.importsSearch || search !== false) return strategy;
    return 'This contest does not allow "joute/search": write your own search.';
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function explainFault(record: MatchRecord, seat: Seat, { game }: LoadedGame): string {
  const opponent = record.players[opponentOf(seat)];
  const numTurn = replayRecord(game, record).steps[record.moves.length].turns[seat];
  const log = record.logs.at(-1)?.trimEnd();
  const before = record.moves.slice(-6).join(' ');
  return [
    `${FAULT_NAMES[record.reason as Fault]} on turn ${record.moves.length + 1} (numTurn ${numTurn}), as player ${seat} against ${opponent}.\n${record.detail}`,
    before && `The moves before it: ${record.moves.length > 6 ? '… ' : ''}${before}`,
    log && `Your log on that turn:\n${log}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
