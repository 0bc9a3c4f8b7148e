import { on } from 'node:events';
import { clearScreenDown, cursorTo, emitKeypressEvents } from 'node:readline';
import type { Command } from 'commander';
import { InputError, messageOf } from '#core/errors.ts';
import type { MatchRecord } from '#core/record.ts';
import { doubtAbout, replayRecord } from '#core/replay.ts';
import { plural } from '#core/text.ts';
import { loadGame } from '#games/load.ts';
import { examples, wholeNumber } from '../options.ts';
import { print, warn } from '../output.ts';
import { readText } from './files.ts';
import { describeEnding, narrate } from './narrate.ts';

const LARGEST_FILE = 256 * 2 ** 20;

export function defineReplay(program: Command): void {
  program
    .command('replay')
    .description('step through a match, and verify its verdict')
    .argument('<file>', 'a record, or what "play --json" or "challenge --json" printed')
    .option('--match <n>', 'which match of a file that holds several', wholeNumber({ min: 1, max: 1e9 }), 1)
    .option('--all', 'print every turn at once, as when the output is not a terminal')
    .addHelpText(
      'after',
      examples('joute replay matches/IATeam01-BasicIA-7-01.json', 'joute replay all.json --match 3 --all'),
    )
    .action(async (path: string, options: { match: number; all?: true }) => {
      const record = await readRecord(path, options.match);
      const game = await loadGame(record.game);
      const doubt = doubtAbout(record, replayRecord(game.game, record));
      if (doubt !== null) throw new InputError(`${path} does not verify. ${doubt}`);

      const pages = narrate(game, record, true);
      if (process.stdin.isTTY && process.stdout.isTTY && !options.all) await stepThrough(pages);
      else print(pages.join('\n'));
      print(
        `Result: ${describeEnding(record)}\nVerified: every move is legal, and the verdict agrees with them.`,
      );
    });
}

async function readRecord(path: string, number: number): Promise<MatchRecord> {
  const text = await readText(path, LARGEST_FILE);
  let content: { matches?: unknown } | null;
  try {
    content = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} is not a match record, which is JSON: ${messageOf(error)}`);
  }
  const matches = Array.isArray(content?.matches) ? content.matches : [content];
  if (number > matches.length)
    throw new InputError(`${path} holds only ${plural(matches.length, 'match', 'matches')}.`);
  if (matches.length > 1) warn(`Match ${number} of ${matches.length}. Choose another with --match.`);

  // Loaded late, since no other command of the kit needs the validator.
  const { recordSchema } = await import('#core/record-schema.ts');
  const { data, error } = recordSchema.safeParse(matches[number - 1]);
  if (data !== undefined) return data;
  throw new InputError(
    `${path} is not a match record: ${[...error.issues[0].path, error.issues[0].message].join(': ')}.`,
  );
}

async function stepThrough(pages: string[]): Promise<void> {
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
  let page = 0;
  const show = (): void => {
    cursorTo(process.stdout, 0, 0);
    clearScreenDown(process.stdout);
    print(`${pages[page]}[${page}/${last}]  ← back   → or space: next   Home   End   q: quit`);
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
