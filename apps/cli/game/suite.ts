import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { sightOf } from '#core/game/progress.ts';
import type { State } from '#core/game/strategy.ts';
import { StrategyState, viewpointOf } from '#core/game/strategy-state.ts';
import { LANGUAGE_IDS, LANGUAGES } from '#core/languages.ts';
import { faultsOf, type MatchRecord } from '#core/match/record.ts';
import { findRecordProblem, replayRecord } from '#core/match/replay.ts';
import { planOfRecord } from '#core/match/scoresheet.ts';
import { secretOfDeal, seedOfSeat } from '#core/match/secret.ts';
import { everySeat, type MatchSettings, makeMatchSettings } from '#core/match/settings.ts';
import { seededRandom } from '#core/random.ts';
import { checkRules, ensure } from '#games/conformance.ts';
import { checkStrategy } from '#sandbox/check.ts';
import { compileStrategy } from '#sandbox/compile.ts';
import { houseStrategy } from '#sandbox/house.ts';
import type { Contender } from '#sandbox/player.ts';
import type { Sandbox } from '#sandbox/sandbox.ts';
import { readStrategyFile } from '../kit/files.ts';
import { readRecord } from '../kit/records.ts';
import { warn } from '../output.ts';

/** A check throws if the game fails it. It returns a text if it was skipped, to say why. */
type Check = (game: LoadedGame, sandbox: Sandbox) => Promise<string | undefined>;

/** What a strategy makes of a state, when it plays at random. It is hashed to fit in a log. */
function witness(state: State): [move: string, seen: string] {
  const digest = (texts: readonly string[]): number =>
    [...texts.join(' ')].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1_000_000_007, 0);
  const moves = state.legalMoves();
  const move = moves[Math.floor(Math.random() * moves.length)];
  const next = state.play(move);
  return [
    move,
    JSON.stringify([
      state.toMove,
      digest(moves),
      next.toMove,
      digest(next.legalMoves()),
      next.outcome(),
      typeof state.board,
    ]),
  ];
}

const WITNESS = `export function decidePlay(state) {
  const [move, seen] = (${witness})(state);
  console.log(seen);
  return move;
}`;

/** A long match shows nothing more, and would fill its logs. */
const WITNESSED_TURNS = 2000;

/** Runs the witness in this process, with the chance that it had in the sandbox. */
function witnessHere(state: State, random: () => number): string {
  const { random: original } = Math;
  Math.random = random;
  try {
    return witness(state)[1];
  } finally {
    Math.random = original;
  }
}

function playAlone(
  sandbox: Sandbox,
  loaded: LoadedGame,
  contender: Contender,
  settings: MatchSettings,
  seed: number,
): Promise<MatchRecord> {
  return sandbox.play(
    loaded,
    everySeat(settings).map(() => contender),
    { settings, seed, secret: secretOfDeal(seed, 0) },
  );
}

/** The checks of `joute game check`, each keyed by the sentence that it prints. */
export const SUITE: Record<string, Check> = {
  async 'the rules and the picture hold through random matches'(loaded): Promise<undefined> {
    checkRules(loaded);
  },

  async 'the sandbox and the referee agree'(loaded, sandbox): Promise<undefined> {
    const { game } = loaded;
    const strategy = await compileStrategy({ fileName: 'witness.ts', bytes: Buffer.from(WITNESS) });
    const settings = makeMatchSettings(game, { maxTurns: Math.min(game.maxTurns, WITNESSED_TURNS) });
    for (const seed of [1, 2, 3]) {
      const record = await playAlone(sandbox, loaded, { name: 'witness', strategy }, settings, seed);
      const [fault] = faultsOf(record);
      ensure(fault === undefined, `in the sandbox, after [${record.moves.join(' ')}]: ${fault?.detail}`);
      const { rules, steps, turns } = replayRecord(game, record);
      const randoms = everySeat(settings).map((seat) =>
        seededRandom(seedOfSeat(game, planOfRecord(record), seat), seat),
      );
      for (const [turn, plays] of turns.entries()) {
        for (const { seat, decision } of plays) {
          const state = StrategyState.of(
            viewpointOf(game, settings, seat, () => 0),
            sightOf(rules, steps[turn], seat),
          );
          ensure(
            record.logs[decision] === `${witnessHere(state, randoms[seat])}\n`,
            `they differ on move ${decision + 1} of [${record.moves.join(' ')}]. Do the rules use Math.random, the time or Node?`,
          );
        }
      }
    }
  },

  async 'the starter file passes the upload check'(loaded, sandbox): Promise<undefined> {
    const settings = { ...makeMatchSettings(loaded.game), search: true, languages: [...LANGUAGE_IDS] };
    const paths = LANGUAGE_IDS.map((id) => join(loaded.folder, `starter${LANGUAGES[id].extension}`));
    for (const path of paths.filter(existsSync)) {
      const compiling = compileStrategy(await readStrategyFile(path));
      const { accepted, message, warnings } = await checkStrategy(sandbox, loaded, settings, compiling);
      ensure(accepted, message);
      // A warning does not fail this check, just as it does not reject a team's upload.
      for (const { text } of warnings) warn(`The starter file gets a warning. ${text}`);
    }
  },

  async 'each house strategy opens a match without a fault'(loaded, sandbox): Promise<undefined> {
    const settings = makeMatchSettings(loaded.game, { maxTurns: 4 });
    for (const name of loaded.house.keys()) {
      const contender = { name, strategy: await houseStrategy(loaded, name) };
      const [fault] = faultsOf(await playAlone(sandbox, loaded, contender, settings, 1));
      ensure(fault === undefined, `${name}: ${fault?.detail}`);
    }
  },

  async 'the recorded match still replays to its verdict'({ game, folder }) {
    const path = join(folder, 'recorded.json');
    if (!existsSync(path)) return 'there is no recorded.json: save a match there, to guard against drift';
    const record = await readRecord(path, 1);
    const problem = findRecordProblem(record, replayRecord(game, record));
    ensure(
      problem === null,
      `${problem} If the rules have changed on purpose, raise the version and record a new match.`,
    );
    return undefined;
  },
};
