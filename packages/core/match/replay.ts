import { InputError } from '../errors.ts';
import type { Game, Rules } from '../game/game.ts';
import { advance, explainRefusal, outcomeOf, PASS, type Progress, skip, startOf } from '../game/progress.ts';
import { faultySeat, type MatchRecord, RESIGNED } from './record.ts';
import { makeMatchSettings } from './settings.ts';

/** Returns the state at the start and after each move. Throws an InputError if a move is illegal. */
export function replayMoves(
  rules: Rules,
  maxTurns: number,
  moves: readonly string[],
  allowsPass = false,
): Progress[] {
  const steps = [startOf(rules, maxTurns)];
  for (const [index, move] of moves.entries()) {
    const next = allowsPass && move === PASS ? skip(rules, steps[index]) : advance(rules, steps[index], move);
    if (typeof next === 'string')
      throw new InputError(`Move ${index + 1} is illegal. ${explainRefusal(move, next)}.`);
    steps.push(next);
  }
  return steps;
}

export interface Replay {
  readonly rules: Rules;
  readonly steps: readonly Progress[];
}

export function replayRecord(game: Game, record: MatchRecord): Replay {
  if (record.gameVersion !== game.version) {
    throw new InputError(
      `This match was played under version ${record.gameVersion} of ${game.name}, and this is version ${game.version}.`,
    );
  }
  const { maxTurns, rules: chosen } = makeMatchSettings(game, record.settings);
  const rules = game.rules(chosen);
  return { rules, steps: replayMoves(rules, maxTurns, record.moves, record.passes !== undefined) };
}

/** Says why a record's result does not follow from its moves and times, or returns `null` if it does. */
export function findRecordProblem(
  record: MatchRecord,
  { rules, steps }: Replay,
  { mayResign = false } = {},
): string | null {
  const last = steps[steps.length - 1];
  const outcome = outcomeOf(rules, last);
  const faulty = faultySeat(record);
  const decided = steps.slice(record.opening ?? 0, faulty === null ? -1 : undefined);

  if (outcome !== null && (outcome.winner !== record.winner || outcome.reason !== record.reason)) {
    return `The moves end in ${outcome.winner === null ? 'a draw' : `a win for seat ${outcome.winner}`} (${outcome.reason}), which is not what the record says.`;
  }
  if (outcome === null && faulty === null && !(mayResign && record.reason === RESIGNED))
    return 'The moves stop before the match is over.';
  if (outcome === null && faulty !== null && faulty !== rules.toMove(last.position))
    return 'The seat that is blamed was not to move.';
  if (record.refusedMove !== undefined && typeof advance(rules, last, record.refusedMove) !== 'string') {
    return `The refused move, ${record.refusedMove}, is legal.`;
  }
  if (String(decided.map(({ position }) => rules.toMove(position))) !== String(record.seats)) {
    return 'Its decisions do not match its moves.';
  }
  const late = record.cpuMs
    .slice(0, faulty === null ? undefined : -1)
    .findIndex((ms) => ms > record.settings.moveMs);
  return late < 0 ? null : `Decision ${late + 1} was over the budget, and did not lose.`;
}
