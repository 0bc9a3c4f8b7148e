// A match in words and drawings.
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { PASS } from '#core/game/progress.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { replayRecord } from '#core/match/replay.ts';
import { plural } from '#core/text/text.ts';

export function indent(text: string, margin = '    '): string {
  return text.trimEnd().replace(/^/gm, margin);
}

export function describeEnding({ players, winner, reason, moves, detail, passes = [] }: MatchRecord): string {
  const result = winner === null ? 'draw' : `${players[winner]} wins as player ${winner}`;
  const skipped = passes.length > 0 && `${plural(passes.length, 'turn')} skipped, the first for ${passes[0]}`;
  const notes = [detail, skipped].flatMap((note) => (note ? [indent(note)] : []));
  return [`${result} (${reason}) after ${plural(moves.length, 'turn')}`, ...notes].join('\n');
}

/** A page for the start and for each turn: the move and its log, under the board if one is wanted. */
export function narrate({ game, artist }: LoadedGame, record: MatchRecord, withBoard: boolean): string[] {
  const { rules, steps } = replayRecord(game, record);
  const { players, moves, opening = 0, cpuMs, logs, passes = [] } = record;
  const reasons = [...passes];

  const caption = (turn: number, did: string): string => {
    const seat = rules.toMove(steps[turn].position);
    const decision = turn - opening;
    const time = decision < 0 ? 'given opening' : `${cpuMs[decision]?.toFixed(1)} ms`;
    const log = logs[decision] ? `\n${indent(logs[decision], '  | ')}` : '';
    return `Turn ${turn + 1}: ${players[seat]} (player ${seat}) ${did} (${time})${log}`;
  };
  const captions = [
    `${players[0]} (player 0) against ${players[1]} (player 1)`,
    ...moves.map((move, turn) =>
      caption(
        turn,
        move === PASS && reasons.length > 0 ? `loses its turn for ${reasons.shift()}` : `plays ${move}`,
      ),
    ),
  ];
  if (opening + logs.length > moves.length)
    captions[moves.length] += `\n${caption(moves.length, 'makes a fault')}`;
  return captions.map((text, turn) =>
    withBoard ? `${artist.text(steps[turn].position, record.settings.rules)}\n${text}\n` : text,
  );
}
