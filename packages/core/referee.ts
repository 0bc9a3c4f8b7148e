import type { Game, Rules, Seat } from './game.ts';
import { advance, explainRefusal, movesOf, outcomeOf, type Progress, skip } from './progress.ts';
import { type Fault, type MatchRecord, opponentOf, RECORD_FORMAT, type Receipt } from './record.ts';
import { replayMoves } from './replay.ts';
import type { MatchSettings } from './settings.ts';

export interface Failure {
  readonly fault: Fault;
  readonly detail: string;
  readonly receipt?: Receipt;
}

export type Decision = { readonly cpuMs: number; readonly log: string } & (
  | { readonly move: string }
  | Failure
);

/** One strategy in one seat. Its own fault is a value; the platform's fault is a rejection. */
export interface Player {
  readonly name: string;
  decide(progress: Progress): Promise<Decision>;
}

export interface MatchPlan {
  readonly settings: MatchSettings;
  readonly seed: number;
  /** Legal moves played before the strategies take over. */
  readonly opening?: readonly string[];
  readonly onIllegal?: 'lose' | 'pass';
}

type Verdict = Pick<MatchRecord, 'winner' | 'reason' | 'detail' | 'refusedMove' | 'receipt'>;

/** Plays one match. It holds the true position, and takes nothing from a player but a move. */
export async function referee(
  game: Game,
  players: readonly [Player, Player],
  { settings, seed, opening = [], onIllegal = 'lose' }: MatchPlan,
): Promise<MatchRecord> {
  const rules = game.rules(settings.rules);
  const seats: Seat[] = [];
  const cpuMs: number[] = [];
  const logs: string[] = [];
  const passes: string[] = [];
  let progress = replayMoves(rules, settings.maxTurns, opening)[opening.length];

  const close = (verdict: Verdict): MatchRecord => ({
    format: RECORD_FORMAT,
    game: game.id,
    gameVersion: game.version,
    settings: { moveMs: settings.moveMs, maxTurns: settings.maxTurns, rules: settings.rules },
    players: [players[0].name, players[1].name],
    seed,
    moves: movesOf(progress),
    ...(opening.length > 0 && { opening: opening.length }),
    ...(onIllegal === 'pass' && { passes }),
    ...verdict,
    seats,
    cpuMs,
    logs,
  });

  for (;;) {
    const outcome = outcomeOf(rules, progress);
    if (outcome !== null) return close({ winner: outcome.winner, reason: outcome.reason, detail: '' });

    const seat = rules.toMove(progress.position);
    const decision = await players[seat].decide(progress);
    seats.push(seat);
    cpuMs.push(decision.cpuMs);
    logs.push(decision.log);

    const next = follow(rules, progress, decision);
    if (!('reason' in next)) {
      progress = next;
      continue;
    }
    const skipped = next.reason === 'illegal-move' && onIllegal === 'pass' ? skip(rules, progress) : null;
    if (skipped === null || typeof skipped === 'string') return close({ winner: opponentOf(seat), ...next });
    passes.push(next.detail);
    progress = skipped;
  }
}

/** Where a decision leads: on, or to its seat's fault. */
function follow(rules: Rules, progress: Progress, decision: Decision): Progress | Omit<Verdict, 'winner'> {
  if ('fault' in decision) {
    const { fault, detail, receipt } = decision;
    return { reason: fault, detail, ...(receipt && { receipt }) };
  }
  const next = advance(rules, progress, decision.move);
  if (typeof next !== 'string') return next;
  return { reason: 'illegal-move', detail: explainRefusal(decision.move, next), refusedMove: decision.move };
}
