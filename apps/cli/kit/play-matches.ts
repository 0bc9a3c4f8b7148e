import { SingleBar } from 'cli-progress';

import pLimit from 'p-limit';

import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { MatchRecord } from '#core/match/record.ts';
import type { MatchPlan } from '#core/match/scoresheet.ts';
import type { Contender } from '#sandbox/player.ts';
import { Sandbox } from '#sandbox/sandbox.ts';
import { warn } from '../output.ts';

export async function withSandbox<Result>(
  jobs: number,
  use: (sandbox: Sandbox) => Promise<Result>,
): Promise<Result> {
  const sandbox = new Sandbox({ jobs, onReplay: (cause) => warn(`${cause}. Playing that match again.`) });
  try {
    return await use(sandbox);
  } finally {
    await sandbox.close();
  }
}

export interface PlannedMatch extends MatchPlan {
  readonly contenders: readonly Contender[];
}

/** Plays the matches, `jobs` at a time, and returns their records in the order in which they were given. */
export async function playAll(
  game: LoadedGame,
  planned: readonly PlannedMatch[],
  jobs: number,
): Promise<MatchRecord[]> {
  // The progress bar is drawn on standard error, and only if that is a terminal.
  const bar = new SingleBar({
    format: '{bar} {value} of {total} matches',
    clearOnComplete: true,
    linewrap: true,
    barCompleteChar: '█',
    barIncompleteChar: '░',
  });
  bar.start(planned.length, 0);
  try {
    return await withSandbox(jobs, (sandbox) =>
      pLimit(jobs).map(planned, async (match) => {
        const record = await sandbox.play(game, match.contenders, match);
        bar.increment();
        return record;
      }),
    );
  } finally {
    bar.stop();
  }
}
