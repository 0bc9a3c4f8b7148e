import { createInterface } from 'node:readline';
import { InputError } from '#core/errors.ts';
import type { Seat } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { advance, explainRefusal, legalMovesOf } from '#core/game/progress.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { inSeatOrder } from '#core/match/record.ts';
import type { Player } from '#core/match/referee.ts';
import { replayRecord } from '#core/match/replay.ts';
import type { MatchPlan } from '#core/match/scoresheet.ts';
import type { Contender } from '#sandbox/player.ts';
import { warn } from '../../output.ts';
import { withSandbox } from '../play-matches.ts';

/** Given in place of a strategy's name, this means the person at the keyboard. */
export const HUMAN = 'human';

/** A person has no clock, and is asked again after an illegal move. */
export async function playByHand(
  loaded: LoadedGame,
  seat: Seat,
  opponent: Contender,
  plan: MatchPlan,
): Promise<MatchRecord> {
  const rules = loaded.game.rules(plan.settings.rules);
  const draw = (position: object): void => warn(`\n${loaded.artist.text(position, plan.settings.rules)}`);
  const terminal = createInterface({
    input: process.stdin,
    output: process.stderr,
    prompt: `Your move, as player ${seat} (? lists them, Ctrl-C quits): `,
  });
  const lines = terminal[Symbol.asyncIterator]();
  let isOpen = true;
  terminal.on('close', () => {
    isOpen = false;
  });

  const human: Player = {
    name: HUMAN,
    async decide(progress) {
      draw(progress.position);
      if (progress.trail !== null) warn(`Last move: ${progress.trail.move}`);
      for (;;) {
        if (isOpen) terminal.prompt();
        const { value, done } = await lines.next();
        if (done) throw new InputError('\nThe match was left unfinished.');
        const move = value.trim();
        const next = advance(rules, progress, move);
        if (typeof next !== 'string') return { move, cpuMs: 0, log: '' };
        warn(
          move === '?'
            ? legalMovesOf(rules, progress)
                .join(' ')
                .replace(/(.{1,78})(?: |$)/g, '$1\n')
                .trimEnd()
            : explainRefusal(move, next),
        );
      }
    },
  };

  try {
    const record = await withSandbox(1, (sandbox) =>
      sandbox.play(loaded, inSeatOrder(seat, human, opponent), plan),
    );
    draw(replayRecord(loaded.game, record).steps[record.moves.length].position);
    return record;
  } finally {
    terminal.close();
  }
}
