import { InputError } from '#core/errors.ts';
import type { Pace } from '#core/forecast.ts';
import type { Seat } from '#core/game.ts';
import type { LoadedGame } from '#core/loaded-game.ts';
import { type Fault, faultySeat, inSeatOrder, type MatchRecord } from '#core/record.ts';
import type { MatchSettings } from '#core/settings.ts';
import type { Strategy } from './compile/compile.ts';
import { houseStrategy } from './house.ts';
import type { Sandbox } from './sandbox.ts';

export interface Verdict {
  readonly accepted: boolean;
  readonly message: string;
  /** Of an accepted strategy, for the forecast. */
  readonly pace?: Pace;
}

/** Fixed, so that a laptop and the server give the same verdict. */
const CHECK_SEED = 1;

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
): Promise<Verdict> {
  const name = game.game.checkOpponent;
  const [strategy, house] = await Promise.all([
    admitOrExplain(compiling, settings),
    houseStrategy(game, name),
  ]);
  if (typeof strategy === 'string') return { accepted: false, message: strategy };

  const entrant = { name: strategy.fileName, strategy };
  const opponent = { name, strategy: house };
  const results: string[] = [];
  const times: number[] = [];
  let turns = 0;
  for (const seat of [0, 1] as const) {
    const contenders = inSeatOrder(seat, entrant, opponent);
    const record = await sandbox.play(game, contenders, { settings, seed: CHECK_SEED });
    const faulty = faultySeat(record);
    if (faulty === seat) return { accepted: false, message: explainFault(record, seat, opponent.name) };
    // The entrant has then proved nothing, and the house strategy is ours.
    if (faulty !== null) throw new Error(`${opponent.name} failed during a check: ${record.detail}`);
    times.push(...record.cpuMs.filter((_, decision) => record.seats[decision] === seat));
    turns += record.moves.length / 2;
    results.push(
      `${record.winner === null ? 'drew' : record.winner === seat ? 'won' : 'lost'} as player ${seat}`,
    );
  }
  const pace = { decisionMs: times.reduce((sum, ms) => sum + ms, 0) / Math.max(1, times.length), turns };
  return { accepted: true, message: `No fault against ${opponent.name}: ${results.join(', ')}.`, pace };
}

/** The strategy, or why the contest refuses it. */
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

function explainFault(record: MatchRecord, seat: Seat, opponent: string): string {
  const numTurn = record.seats.filter((each) => each === seat).length - 1;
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
