import { SingleBar } from 'cli-progress';

import pLimit from 'p-limit';

import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { MatchRecord } from '#core/match/record.ts';
import type { MatchPlan } from '#core/match/scoresheet.ts';
import type { Contender } from '#sandbox/player.ts';
import { Sandbox } from '#sandbox/sandbox.ts';
import { t } from '../language.ts';
import { warn } from '../output.ts';

export function openSandbox(jobs = 1): Sandbox {
  const onReplay = (cause: string): void => warn(t('{cause}. Playing that match again.', { cause }));
  return new Sandbox({ jobs, onReplay });
}

export interface PlannedMatch extends MatchPlan {
  readonly contenders: readonly Contender[];
}

/** Is shown each match's record, in the planned order. It gives true when no more are needed. */
type IsEnough = (record: MatchRecord, index: number) => boolean;

/** Plays the matches, `jobs` at a time, and returns their records in the order in which they were given. */
export async function playAll(
  game: LoadedGame,
  planned: readonly PlannedMatch[],
  jobs: number,
  isEnough?: IsEnough,
): Promise<MatchRecord[]> {
  // The progress bar is drawn on standard error, and only if that is a terminal. It fills this in itself.
  const value = '{value}';
  const bar = new SingleBar({
    format: isEnough
      ? t('Matches so far: {value}', { value })
      : `{bar} ${t('{value} of {total} matches', { value, total: planned.length })}`,
    clearOnComplete: true,
    linewrap: true,
    barCompleteChar: '█',
    barIncompleteChar: '░',
  });
  bar.start(planned.length, 0);
  const records: MatchRecord[] = [];
  // Short matches end first, so only those with none missing before them count. The result is then the same with any `jobs`.
  let counted = 0;
  let isDone = false;
  try {
    await using sandbox = openSandbox(jobs);
    await pLimit(jobs).map(planned, async (match, index) => {
      if (isDone) return;
      records[index] = await sandbox.play(game, match.contenders, match);
      bar.increment();
      for (; !isDone && records[counted] !== undefined; counted++)
        isDone = isEnough?.(records[counted], counted) ?? false;
    });
    return records.slice(0, counted);
  } finally {
    bar.stop();
  }
}
