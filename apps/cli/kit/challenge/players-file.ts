import Papa from 'papaparse';
import type { InputError } from '#core/errors.ts';
import { NOT_UTF8, UNDECODED } from '#sandbox/project/source.ts';
import { inputError, t, translateText } from '../../language.ts';
import { normalizeName } from '../contenders.ts';

export interface ListedPlayer {
  readonly nickname: string;
  readonly strategy: string;
}

export interface PlayersFile {
  /** A game's id. */
  readonly game: string;
  readonly players: ListedPlayer[];
}

/** The first line names the game, and each other line is a nickname and a strategy. */
export function parsePlayersFile(text: string, fileName: string): PlayersFile {
  const refuse = (line: number, problem: string): InputError =>
    inputError('{file}, line {line}: {problem}', { file: fileName, line, problem });
  const lines = text
    .split(/\r\n?|\n/)
    .map((whole, index) => ({ line: index + 1, whole, fields: fieldsOf(whole) }))
    .filter(({ whole, fields }) => fields.length > 0 && !whole.trimStart().startsWith('# '));
  if (lines.length === 0) throw inputError('{file} is empty.', { file: fileName });
  for (const { line, whole } of lines) {
    if (whole.includes(UNDECODED) || whole.includes('\0')) throw refuse(line, translateText(NOT_UTF8));
  }
  const [heading, ...rows] = lines;
  if (heading.fields.length > 1)
    throw refuse(heading.line, t('the first line must name the game alone, such as WallePartyManager.'));

  const byNickname = new Map<string, ListedPlayer & { line: number }>();
  for (const { line, whole, fields } of rows) {
    if (fields.length !== 2) {
      throw refuse(
        line,
        t('"{line}" should be a nickname and a strategy, such as player1,BasicIA.', {
          line: whole.trim().slice(0, 80),
        }),
      );
    }
    const [nickname, strategy] = fields;
    const earlier = byNickname.get(nickname.toLowerCase());
    if (earlier === undefined) byNickname.set(nickname.toLowerCase(), { nickname, strategy, line });
    else if (normalizeName(earlier.strategy) !== normalizeName(strategy)) {
      throw refuse(
        line,
        t('{name} plays {strategy} here, and {other} on line {line}. Use two nicknames.', {
          name: nickname,
          strategy,
          other: earlier.strategy,
          line: earlier.line,
        }),
      );
    }
  }
  return {
    game: heading.fields[0].toLowerCase().replace(/[\s-]|party\s*manager$/g, ''),
    players: [...byNickname.values()].map(({ nickname, strategy }) => ({ nickname, strategy })),
  };
}

/** Splits a line into its fields, leaving out the empty cells that a spreadsheet adds. */
function fieldsOf(line: string): string[] {
  // The parser sees a quote only at the very start of a field, so spaces before one are removed.
  const tight = line.trim().replace(/([,;\t])[^\S\t]+"/g, '$1"');
  const [row = []] = Papa.parse<string[]>(tight, { delimitersToGuess: [';', '\t', ','] }).data;
  return row.map((field) => field.normalize().trim()).filter(Boolean);
}
