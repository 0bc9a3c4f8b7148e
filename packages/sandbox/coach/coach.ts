import { readFileSync } from 'node:fs';
import type { Seat } from '#core/game/game.ts';
import type { LoadedGame, PlayableGame } from '#core/game/loaded-game.ts';
import { movesOf, PASS, type Sight, sightOf } from '#core/game/progress.ts';
import { LIMITS } from '#core/limits.ts';
import { type MatchRecord, settingsOfRecord } from '#core/match/record.ts';
import { type Replay, replayRecord } from '#core/match/replay.ts';
import type { MatchPlan } from '#core/match/scoresheet.ts';
import { makeMatchSettings } from '#core/match/settings.ts';
import { builtPath } from '#core/own-file.ts';
import type { Mistake } from '#core/report/mistake.ts';
import type { Strategy } from '../compile.ts';
import type { Sandbox } from '../sandbox.ts';
import { type Choice, LAST, type Lesson, type Verdict } from './lesson.ts';

/** The turn at which these seats threw the match away, or null if none was shown. It rejects only for a fault of the platform, or when `beforeDecision` throws. */
export async function findMistake(
  sandbox: Sandbox,
  game: LoadedGame,
  record: MatchRecord,
  ownSeats: readonly Seat[],
  { beforeDecision }: Pick<MatchPlan, 'beforeDecision'> = {},
): Promise<Mistake | null> {
  const seats = ownSeats.filter((seat) => seat !== record.winner || record.players.length === 1);
  if (record.gameVersion !== game.game.version || seats.length === 0) return null;
  const replay = replayRecord(game.game, record);
  const choices = latestChoices(replay, seats);
  if (choices.length === 0) return null;

  const settings = makeMatchSettings(game.game, { ...settingsOfRecord(record), moveMs: LIMITS.coachMs });
  // The plan has neither the match's seed nor its secret, so the verdict cannot depend on them.
  const verdict = await sandbox.withPlayers(classroomOf(game), { settings, seed: 0 }, async (seatPlayer) => {
    const coach = await seatPlayer({ name: 'coach', strategy: coachStrategy() }, 0);
    let text = '';
    for (let lesson: Lesson | object = { settings, choices }; ; lesson = {}) {
      await beforeDecision?.();
      const decision = await coach.decide({ ...BLANK, position: lesson });
      if ('fault' in decision) {
        // Rules that are too slow or too large to search have passed the coach's budget, and nothing was shown.
        if (decision.fault === 'timeout' || decision.fault === 'memory') return null;
        throw new Error(`The coach failed in ${game.game.name}: ${decision.detail}`);
      }
      text += decision.move.slice(1);
      if (decision.move[0] === LAST) return JSON.parse(text) as Verdict | null;
    }
  });
  if (verdict === null) return null;
  const sight = sightOf(replay.rules, replay.steps[verdict.turn], verdict.seat);
  return { ...verdict, moves: movesOf(sight), position: sight.position };
}

/** The moves that these seats chose themselves: not the opening's, nor a skipped turn. */
function latestChoices({ rules, steps, turns }: Replay, seats: readonly Seat[]): Choice[] {
  const choices: Choice[] = [];
  for (let turn = turns.length - 1; turn >= 0 && choices.length < LIMITS.coachedMoves; turn--) {
    for (const { seat, move, decision } of turns[turn]) {
      if (!seats.includes(seat) || decision < 0 || move === undefined || move === PASS) continue;
      const sight = { ...sightOf(rules, steps[turn], seat), trail: null };
      choices.push({ seat, turn, sight, played: move });
    }
  }
  return choices.slice(0, LIMITS.coachedMoves);
}

const BLANK: Sight = { position: {}, turnsLeft: 1, turns: [], trail: null, out: [] };

// Each of these is made once, because the sandbox reuses a process only for the same game and strategy.
const classrooms = new WeakMap<LoadedGame, PlayableGame>();
let strategy: Strategy | undefined;

/** The game that the coach is seated in. Its position is a lesson, and its board hands that over with the real game. */
function classroomOf(loaded: LoadedGame): PlayableGame {
  const classroom = classrooms.get(loaded) ?? {
    game: loaded.game,
    script: `((game) => ({ rules: () => ({ board: (lesson) => ({ game, lesson }) }) }))(${loaded.script})`,
  };
  classrooms.set(loaded, classroom);
  return classroom;
}

/** The build compiles it, from isolate/main.ts. */
function coachStrategy(): Strategy {
  strategy ??= {
    fileName: 'coach.js',
    language: 'typescript',
    code: readFileSync(builtPath('judge/coach.js'), 'utf8'),
    map: '',
    entries: ['decidePlay'],
    importsSearch: false,
    files: new Map(),
    warnings: [],
  };
  return strategy;
}
