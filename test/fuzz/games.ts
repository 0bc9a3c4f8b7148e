// Every game's moves, and its positions where a setting gives one.
import assert from 'node:assert/strict';
import { InputError } from '#core/errors.ts';
import { advance, legalMovesOf, outcomeOf, seatToMove, startOf } from '#core/game/progress.ts';
import { LIMITS } from '#core/limits.ts';
import { makeMatchSettings, rulesOf } from '#core/match/settings.ts';
import { seededRandom } from '#core/random.ts';
import { loadGames } from '#games/load.ts';

const GAMES = [...(await loadGames(['examples/maze', 'examples/dilemma'])).values()];
const TURNS = 30;
/** Besides each setting's default. */
const POSITIONS = {
  chess: ['r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 12 40', '8/8/8/8/8/k7/8/K6R b'],
  tictactoe: ['X.O/.X./...', 'XO./.../...'],
  snakes: [
    JSON.stringify({
      food: [[5, 5]],
      snakes: [1, 3, 7, 9].map((x) =>
        x === 3
          ? null
          : {
              body: [
                [x, 1],
                [x, 2],
              ],
              health: 9,
            },
      ),
    }),
  ],
};

/** Plays on at random. Each spoilt move is refused in words, unless it is still a legal one. */
function playOn(dice, { game, artist }, settings) {
  const rules = rulesOf(game, settings);
  let progress = startOf(game, rules, settings, seededRandom(dice.below(1000), 0));
  for (let turn = 0; turn < TURNS && outcomeOf(rules, progress) === null; turn++) {
    const { position } = progress;
    const seat = seatToMove(rules, progress);
    const legal = legalMovesOf(rules, progress);
    assert.ok(legal.length > 0, 'a match that is not over has a move');
    assert.deepEqual(JSON.parse(JSON.stringify(position)), position, 'a position is plain JSON');
    const spoilt = dice.spoil(dice.pick(legal), LIMITS.jsonBytes);
    const result = advance(rules, progress, spoilt);
    assert.equal(typeof result === 'object', legal.includes(spoilt), `${game.id}: ${spoilt.slice(0, 80)}`);
    // A replay shows the move that lost the match.
    artist.locate(spoilt, position, settings.rules, seat);
    artist.nameMove?.(spoilt);
    artist.text(position, settings.rules);
    artist.picture(position, settings.rules);
    progress = advance(rules, progress, dice.pick(legal));
    assert.equal(typeof progress, 'object', 'a listed move is played');
  }
}

export function moves(dice) {
  const loaded = dice.pick(GAMES);
  playOn(dice, loaded, makeMatchSettings(loaded.game));
  return 'taken';
}

export function positions(dice) {
  const loaded = dice.pick(GAMES.filter(({ game }) => game.positionSetting !== undefined));
  const { id, settings, positionSetting } = loaded.game;
  const text = dice.spoil(dice.pick([settings[positionSetting].default, ...POSITIONS[id]]), LIMITS.jsonBytes);
  let made;
  try {
    made = makeMatchSettings(loaded.game, { rules: { [positionSetting]: text } });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    assert.doesNotMatch(
      error.message,
      /Cannot read prop|is not (a function|iterable)|call stack|Invalid (array|string) length/,
    );
    return 'refused';
  }
  playOn(dice, loaded, made);
  return 'taken';
}
