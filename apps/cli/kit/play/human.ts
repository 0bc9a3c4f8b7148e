import { createInterface } from 'node:readline';
import { InputError, messageOf } from '#core/errors.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { StrategyState, viewpointOf } from '#core/game/strategy-state.ts';
import type { MatchRecord } from '#core/match/record.ts';
import type { Player } from '#core/match/referee.ts';
import { replayRecord } from '#core/match/replay.ts';
import type { MatchPlan } from '#core/match/scoresheet.ts';
import type { Contender } from '#sandbox/player.ts';
import { t, translateText } from '../../language.ts';
import { warn } from '../../output.ts';
import { openSandbox } from '../play-matches.ts';

/** Given in place of a strategy's name, this means the person at the keyboard. */
export const HUMAN = 'human';

/** A person sees what a strategy would, has no clock, and is asked again after an illegal move. */
export async function playByHand(
  loaded: LoadedGame,
  seated: readonly (Contender | typeof HUMAN)[],
  plan: MatchPlan,
): Promise<MatchRecord> {
  const seat = seated.indexOf(HUMAN);
  const viewpoint = viewpointOf(loaded.game, plan.settings, seat, () => Infinity);
  const draw = (position: object): void =>
    warn(`\n${translateText(loaded.artist.text(position, plan.settings.rules))}`);
  using terminal = createInterface({
    input: process.stdin,
    output: process.stderr,
    prompt: `${t('Your move, as player {seat} (? lists them, Ctrl-C quits):', { seat })} `,
  });
  const lines = terminal[Symbol.asyncIterator]();
  let isOpen = true;
  terminal.on('close', () => {
    isOpen = false;
  });

  const human: Player = {
    name: HUMAN,
    async decide(sight) {
      const state = StrategyState.of(viewpoint, sight);
      draw(sight.position);
      if (sight.trail !== null) warn(t('Last move: {move}', { move: sight.trail.move }));
      for (;;) {
        if (isOpen) terminal.prompt();
        const { value, done } = await lines.next();
        if (done) throw new InputError(`\n${t('The match was left unfinished.')}`);
        const move = value.trim();
        try {
          state.play(move);
          return { move, cpuMs: 0, log: '' };
        } catch (error) {
          const listed = state
            .legalMoves()
            .join(' ')
            .replace(/(.{1,78})(?: |$)/g, '$1\n');
          warn(
            move === '?' ? listed.trimEnd() : translateText(messageOf(error).replace('Illegal move ', '')),
          );
        }
      }
    },
  };

  await using sandbox = openSandbox();
  const players = seated.map((each) => (each === HUMAN ? human : each));
  const record = await sandbox.play(loaded, players, plan);
  draw(replayRecord(loaded.game, record).last.position);
  return record;
}
