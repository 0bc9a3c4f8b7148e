import type { Outcome, Refusal, Rules } from './game.ts';

/** The moves so far, newest first. It is a linked list, so the states of a search share it without copying. */
export interface Trail {
  readonly move: string;
  readonly before: Trail | null;
}

/** Where a match stands: the game's position, and what every game has in common. */
export interface Progress {
  readonly position: object;
  readonly turnsLeft: number;
  /** How many turns each seat has had. */
  readonly turns: readonly [number, number];
  readonly trail: Trail | null;
}

export function startOf(rules: Rules, maxTurns: number): Progress {
  return { position: rules.start, turnsLeft: maxTurns, turns: [0, 0], trail: null };
}

/** The game's own ending is checked before the turn cap, so a win on the last turn counts. */
export function outcomeOf(rules: Rules, progress: Progress): Outcome | null {
  const outcome = rules.outcome(progress.position);
  if (outcome !== null) return outcome;
  const draw = rules.drawn?.(progress.position) ?? null;
  if (draw !== null) return { winner: null, reason: draw };
  return progress.turnsLeft > 0 ? null : { winner: null, reason: 'turn-limit' };
}

export function legalMovesOf(rules: Rules, progress: Progress): string[] {
  return outcomeOf(rules, progress) === null ? rules.legalMoves(progress.position) : [];
}

export function advance(rules: Rules, progress: Progress, move: string): Progress | Refusal {
  if (outcomeOf(rules, progress) !== null) return 'the match is over';
  const position = rules.play(progress.position, move);
  return typeof position === 'string' ? position : moveOn(rules, progress, move, position);
}

/** Stands for a skipped turn among the moves. No strategy can play it. */
export const PASS = 'pass';

export function skip(rules: Rules, progress: Progress): Progress | Refusal {
  if (outcomeOf(rules, progress) !== null) return 'the match is over';
  if (rules.pass === undefined) return 'a turn cannot be skipped in this game';
  return moveOn(rules, progress, PASS, rules.pass(progress.position));
}

function moveOn(rules: Rules, progress: Progress, move: string, position: object): Progress {
  const { turns } = progress;
  return {
    position,
    turnsLeft: progress.turnsLeft - 1,
    turns: rules.toMove(progress.position) === 0 ? [turns[0] + 1, turns[1]] : [turns[0], turns[1] + 1],
    trail: { move, before: progress.trail },
  };
}

export function movesOf(progress: Progress): string[] {
  const moves: string[] = [];
  for (let trail = progress.trail; trail !== null; trail = trail.before) moves.push(trail.move);
  return moves.reverse();
}

/** Writes `d,5,4: that cell is…`. A move with spaces or unusual characters is quoted, so that they show. */
export function explainRefusal(move: string, refusal: Refusal): string {
  return `${/^[!-~]+$/.test(move) ? move : JSON.stringify(move)}: ${refusal}`;
}
