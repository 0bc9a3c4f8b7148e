import { on } from 'node:events';
import { clearScreenDown, cursorTo, emitKeypressEvents } from 'node:readline';
import type { Command } from 'commander';

import { findRecordProblem, replayRecord } from '#core/match/replay.ts';

import { inputError, t, translateText } from '../language.ts';
import { examples, wholeNumber } from '../options.ts';
import { print } from '../output.ts';
import { gameOfRecord } from './game-options.ts';
import { describeEnding, narrate } from './narrate.ts';
import { findRecord } from './records.ts';
import { type SiteOptions, withSiteOptions } from './site.ts';

export function defineReplay(program: Command): void {
  withSiteOptions(program.command('replay'))
    .description(t('watch a saved match turn by turn, and check its result'))
    .argument(
      '<file>',
      t('a saved match, a match\'s address on the site, or what "play --json" or "challenge --json" printed'),
    )
    .option(
      '--match <n>',
      t('which match of a file that holds several'),
      wholeNumber({ min: 1, max: 1e9 }),
      1,
    )
    .option('--turn <n>', t('begin at this turn'), wholeNumber({ min: 0, max: 1e9 }))
    .option('--game <path>', t("the folder of an organizer's own game"))
    .option('--export', t("print the match in its game's own format: PGN for chess"))
    .option('--all', t('print every turn at once, as when the output is not a terminal'))
    .addHelpText(
      'after',
      examples(
        'joute replay matches/IATeam01-BasicIA-7-01.json',
        'joute replay all.json --match 3 --turn 12',
        'joute replay http://192.168.1.20:3000/c/walle/m/42',
      ),
    )
    .action(
      async (
        path: string,
        options: SiteOptions & { match: number; turn?: number; game?: string; export?: true; all?: true },
        command: Command,
      ) => {
        const record = await findRecord(path, options, command, options.match);
        const game = await gameOfRecord(record, path, command);
        const replay = replayRecord(game.game, record);
        const problem = findRecordProblem(record, replay, { mayResign: true });
        if (problem !== null)
          throw inputError('{file} does not verify. {why}', { file: path, why: translateText(problem) });

        if (options.export) {
          const { transcript } = game.artist;
          if (transcript === undefined)
            throw inputError('{game} has no format to export to.', { game: translateText(game.game.name) });
          return print(transcript.write(record).trimEnd());
        }

        const pages = narrate(game, record, true);
        const { turn = 0 } = options;
        const turns = replay.turns.length;
        if (turn > turns)
          throw inputError(
            'That match has {turns, plural, one {# turn} other {# turns}}, and no turn {turn}.',
            { turns, turn },
          );
        // A last turn that was only a fault shares the page before it.
        const first = Math.min(turn, pages.length - 1);
        const result = `${t('Result:')} ${describeEnding(game, record)}\n`;
        if (process.stdin.isTTY && process.stdout.isTTY && !options.all)
          await stepThrough(pages.with(-1, pages.at(-1) + result), first);
        else print(pages.slice(first).join('\n'));
        print(result + t('Verified: every move is legal, and the verdict agrees with them.'));
      },
    );
}

async function stepThrough(pages: string[], first: number): Promise<void> {
  const last = pages.length - 1;
  const strides: Record<string, number> = {
    right: 1,
    space: 1,
    return: 1,
    left: -1,
    backspace: -1,
    home: -last,
    end: last,
  };
  let page = first;
  const show = (): void => {
    cursorTo(process.stdout, 0, 0);
    clearScreenDown(process.stdout);
    print(`${pages[page]}[${page}/${last}]  ${t('← back   → or space: next   Home   End   q: quit')}`);
  };

  emitKeypressEvents(process.stdin);
  process.stdin.setRawMode(true);
  show();
  for await (const [, { name, ctrl }] of on(process.stdin, 'keypress')) {
    const next = page + (strides[name] ?? 0);
    if (name === 'q' || name === 'escape' || (ctrl && name === 'c') || (page === last && next === last + 1))
      break;
    page = Math.max(0, Math.min(last, next));
    show();
  }
  process.stdin.setRawMode(false).pause();
}
