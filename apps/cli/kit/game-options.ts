// The flags that choose a game and its settings, for every command that needs them.
import { randomInt } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { type Command, Option } from 'commander';
import { InputError } from '#core/errors.ts';
import type { Game } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { MatchRecord } from '#core/match/record.ts';
import {
  CONTEST_DEFAULTS,
  DEFAULT_MOVE_MS,
  type MatchSettings,
  makeMatchSettings,
  RANGES,
} from '#core/match/settings.ts';
import { gamePhrases } from '#games/french.ts';
import { builtInGameIds, loadGame, loadOwnGame } from '#games/load.ts';
import { inputError, learnWords, t, translateText } from '../language.ts';
import { collect, wholeNumber } from '../options.ts';
import { warn } from '../output.ts';
import { findPath } from './contenders.ts';
import { GAME_FILE, readStrategyFile } from './files.ts';

export interface RuleOptions {
  readonly game: string;
  readonly rule?: string[];
  readonly position?: string;
}

export interface SettingOptions extends RuleOptions {
  readonly moveMs: number;
  readonly uploadMb: number;
  readonly maxTurns?: number;
  readonly seats?: number;
}

export interface MatchOptions extends SettingOptions {
  readonly seed: number;
}

export function gameOption(): Option {
  return new Option(
    '--game <id>',
    t("one of {ids}, or a game's folder", { ids: builtInGameIds().join(', ') }),
  ).default(gameOfFolder() ?? 'walle', t('the one in ./{file}, else walle', { file: GAME_FILE }));
}

export function gameOfFolder(): string | undefined {
  return existsSync(GAME_FILE) ? legacyHookDecode(readFileSync(GAME_FILE)).trim() : undefined;
}

export function withRuleOptions(command: Command): Command {
  return command
    .addOption(gameOption())
    .option('--rule <name=value>', t("change one of the game's settings; may be repeated"), collect)
    .option('--position <text>', t('start from this position; in chess, write it as a FEN'));
}

export function withSettingOptions(command: Command): Command {
  return withRuleOptions(command)
    .hook('preAction', warnOfForgottenGame)
    .option(
      '--move-ms <ms>',
      t('the CPU time allowed for each move'),
      wholeNumber(RANGES.moveMs),
      DEFAULT_MOVE_MS,
    )
    .option(
      '--max-turns <n>',
      t("the most turns in a match (default: the game's)"),
      wholeNumber(RANGES.maxTurns),
    )
    .option(
      '--upload-mb <n>',
      t("the contest's size limit for a strategy, in MB"),
      wholeNumber(RANGES.uploadMb),
      CONTEST_DEFAULTS.uploadMb,
    );
}

export function seatsOption(): Option {
  return new Option('--seats <n>', t("how many play in a match (default: the game's)")).argParser(
    wholeNumber(RANGES.seats),
  );
}

/** A new seed is below `seeds`. By default it is short, so that it is easy to type again. */
export function withMatchOptions(command: Command, seeds = 1_000_000): Command {
  return withSettingOptions(command).addOption(
    new Option('--seed <n>', t('the same seed gives the same random choices'))
      .argParser(wholeNumber({ min: 0, max: Number.MAX_SAFE_INTEGER }))
      .default(randomInt(seeds), t('a new one')),
  );
}

/** Warns when a file imports another game's types but `--game` is missing, as its crash would be hard to explain. */
async function warnOfForgottenGame(command: Command): Promise<void> {
  if (
    command.getOptionValueSource('game') !== 'default' ||
    gameOfFolder() !== undefined ||
    command.opts().from
  )
    return;
  for (const path of command.args.flatMap((name) => findPath(name) ?? [])) {
    const text = legacyHookDecode((await readStrategyFile(path)).bytes);
    const id = /from ['"]joute\/(?!(?:walle|strategy|search|testing)['"])([a-z0-9-]+)/.exec(text)?.[1];
    if (id === undefined) continue;
    const flag = `--game ${builtInGameIds().includes(id) ? id : t('and its folder')}`;
    warn(
      t('{file} is written for {id}, but the game is walle. Did you forget {flag}?', {
        file: basename(path),
        id,
        flag,
      }),
    );
  }
}

export function isGameFolder(wanted: string): boolean {
  return /[./\\]/.test(wanted) || (!builtInGameIds().includes(wanted) && existsSync(join(wanted, 'game.ts')));
}

/** Loads the game. An unknown id is wrong usage (exit code 2), and a folder that fails to load is exit code 1. */
export async function chooseGame(wanted: string, command: Command): Promise<LoadedGame> {
  const game = await (isGameFolder(wanted)
    ? loadOwnGame(wanted)
    : loadGame(wanted).catch((error) =>
        error instanceof InputError ? command.error(`error: ${error.message}`) : Promise.reject(error),
      ));
  await learnWords(() => gamePhrases([game]));
  return game;
}

/** The game of a record. An organizer's own needs `--game`, unless the command runs in its working folder. */
export async function gameOfRecord(
  { game: id }: Pick<MatchRecord, 'game'>,
  source: string,
  command: Command,
): Promise<LoadedGame> {
  const given = command.getOptionValueSource('game') === 'cli' ? command.opts().game : undefined;
  const wanted = given ?? (builtInGameIds().includes(id) ? undefined : gameOfFolder());
  const game = await (wanted === undefined ? loadGame(id) : chooseGame(wanted, command));
  if (game.game.id !== id)
    throw inputError('{file} is a match of {id}, not of {other}.', { file: source, id, other: game.game.id });
  await learnWords(() => gamePhrases([game]));
  return game;
}

export function chosenRules(game: Game, { rule = [], position }: RuleOptions): Record<string, unknown> {
  const entries = rule.map((text): [string, unknown] => {
    const [name, value = ''] = text.split(/=(.*)/s);
    const isText = game.settings[name]?.type === 'text';
    return [name, !isText && /^(true|false|0|-?[1-9]\d*)$/.test(value) ? JSON.parse(value) : value];
  });
  if (position !== undefined) {
    if (game.positionSetting === undefined)
      throw inputError('{game} cannot start from a given position.', { game: translateText(game.name) });
    entries.push([game.positionSetting, position]);
  }
  return Object.fromEntries(entries);
}

export function chosenSettings({ game }: LoadedGame, options: SettingOptions): MatchSettings {
  return makeMatchSettings(game, { ...options, rules: chosenRules(game, options) });
}
