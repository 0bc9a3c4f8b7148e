import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { legalMovesOf, outcomeOf } from '#core/game/progress.ts';
import { faultySeat } from '#core/match/record.ts';
import { findRecordProblem, replayRecord } from '#core/match/replay.ts';
import { makeMatchSettings } from '#core/match/settings.ts';
import { checkRules, ensure } from '#games/conformance.ts';
import { checkStrategy } from '#sandbox/check.ts';
import { compileStrategy } from '#sandbox/compile/compile.ts';
import { houseStrategy } from '#sandbox/house.ts';
import type { Sandbox } from '#sandbox/sandbox.ts';
import { readStrategyFile } from '../kit/files.ts';
import { readRecord } from '../kit/records.ts';
import { warn } from '../output.ts';

/** A check throws if the game fails it. It returns a text if it was skipped, to say why. */
type Check = (game: LoadedGame, sandbox: Sandbox) => Promise<string | undefined>;

/** A strategy that plays at random and prints what the rules say inside the sandbox, hashed to fit in a log. */
const WITNESS = `export function decidePlay(state) {
  const moves = state.legalMoves();
  const move = moves[Math.floor(Math.random() * moves.length)];
  const next = state.play(move);
  const digest = (${digest});
  console.log([state.toMove, digest(moves), next.toMove, digest(next.legalMoves()), next.outcome(), typeof state.board]);
  return move;
}`;

function digest(moves: string[]): number {
  return [...moves.join(' ')].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1_000_000_007, 0);
}

/** The checks of `joute game check`, each keyed by the sentence that it prints. */
export const SUITE: Record<string, Check> = {
  async 'the rules and the picture hold through random matches'(loaded): Promise<undefined> {
    await checkRules(loaded);
  },

  async 'the sandbox and the referee agree'(loaded, sandbox): Promise<undefined> {
    const witness = {
      name: 'witness',
      strategy: await compileStrategy({ fileName: 'witness.ts', bytes: Buffer.from(WITNESS) }),
    };
    for (const seed of [1, 2, 3]) {
      const record = await sandbox.play(loaded, [witness, witness], {
        settings: makeMatchSettings(loaded.game),
        seed,
      });
      ensure(
        faultySeat(record) === null,
        `in the sandbox, after [${record.moves.join(' ')}]: ${record.detail}`,
      );
      const { rules, steps } = replayRecord(loaded.game, record);
      for (const [turn, log] of record.logs.entries()) {
        const seen = [turn, turn + 1].flatMap((at) => [
          rules.toMove(steps[at].position),
          digest(legalMovesOf(rules, steps[at])),
        ]);
        const expected = JSON.stringify([
          ...seen,
          outcomeOf(rules, steps[turn + 1]),
          typeof rules.board(steps[turn].position),
        ]);
        ensure(
          log === `${expected}\n`,
          `they differ on move ${turn + 1} of [${record.moves.join(' ')}]. Do the rules use chance, the time or Node?`,
        );
      }
    }
  },

  async 'the starter file passes the upload check'(loaded, sandbox): Promise<undefined> {
    const starter = await readStrategyFile(join(loaded.folder, 'starter.ts'));
    const { accepted, message, warnings } = await checkStrategy(
      sandbox,
      loaded,
      makeMatchSettings(loaded.game),
      compileStrategy(starter),
    );
    ensure(accepted, message);
    // A warning does not fail this check, just as it does not reject a team's upload.
    for (const { text } of warnings) warn(`The starter file gets a warning. ${text}`);
  },

  async 'each house strategy opens a match without a fault'(loaded, sandbox): Promise<undefined> {
    const settings = makeMatchSettings(loaded.game, { maxTurns: 4 });
    for (const name of loaded.house.keys()) {
      const contender = { name, strategy: await houseStrategy(loaded, name) };
      const record = await sandbox.play(loaded, [contender, contender], { settings, seed: 1 });
      ensure(faultySeat(record) === null, `${name}: ${record.detail}`);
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
