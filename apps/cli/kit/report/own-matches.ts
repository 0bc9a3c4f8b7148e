// Which saved matches are those of one strategy. A team's folder also holds its other versions, its tries and its own play.

import type { Side } from '#api/matches.ts';
import type { Seat } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { PRACTICE } from '#core/match/friendly.ts';
import { UNFINISHED } from '#core/match/record.ts';
import { opponentAmong, type ReportedMatch } from '#core/report/matches.ts';
import { inputError, t } from '../../language.ts';
import { warn } from '../../output.ts';
import { HUMAN } from '../play/human.ts';
import type { ReportOptions } from './reading.ts';
import type { SavedMatch } from './saved-matches.ts';

export interface OwnMatch extends Omit<SavedMatch, 'tournament'>, Omit<ReportedMatch, 'digest' | 'mistake'> {
  readonly ownSeats: readonly Seat[];
}

interface Choice<Match> {
  readonly version?: number;
  readonly matches: readonly Match[];
}

const NAMES_LISTED = 20;

/** It says what it leaves out, and why. */
export function chooseOwnMatches(
  saved: readonly SavedMatch[],
  game: LoadedGame,
  options: ReportOptions,
): Choice<OwnMatch> & { player: string } {
  const counted = narrow(saved, counts, (count) =>
    t(
      'Left out {count, plural, one {# match} other {# matches}} that no report counts: tries, checks, matches by hand and replaced results.',
      { count },
    ),
  );
  const player = choosePlayer(counted, game, options.player);
  const played = narrow(
    counted,
    ({ record }) => record.players.includes(player),
    (count) =>
      t(
        'Left out {count, plural, one {# match} other {# matches}} that {player} did not play. Choose another with --player.',
        { count, player },
      ),
  );
  const contests = new Set(played.flatMap(({ contest }) => contest ?? []));
  if (contests.size > 1)
    throw inputError('These are matches of several contests: {contests}. Give those of one.', {
      contests: [...contests].join(', '),
    });

  const { version, matches } = chooseVersion(played, player, options.upload);
  const own = narrow(
    matches.map((match) => asPlayedBy(match, game, player, version)),
    ({ ownSeats, record }) => ownSeats.length === 1 || ownSeats.length < record.players.length,
    (count) =>
      t(
        'Left out {count, plural, one {# match} other {# matches}} in which every player is called {player}.',
        { count, player },
      ),
  );
  return { player, version, matches: own };
}

function narrow<Match>(
  matches: readonly Match[],
  isKept: (match: Match) => boolean,
  explain: (count: number) => string,
): Match[] {
  const kept = matches.filter(isKept);
  if (kept.length < matches.length) warn(explain(matches.length - kept.length));
  if (kept.length === 0) throw inputError('No match is left to report on.');
  return kept;
}

/** Each try may be of another draft. */
function counts({ purpose, countsInstead, contest, record }: SavedMatch): boolean {
  if (record.reason === UNFINISHED || countsInstead !== undefined) return false;
  if (purpose === undefined) return contest !== undefined || !record.players.includes(HUMAN);
  return ['tournament', ...PRACTICE].includes(purpose);
}

/** The team that fetched them, or else the one player that they all share, apart from the house. */
function choosePlayer(
  matches: readonly SavedMatch[],
  { house }: LoadedGame,
  given: string | undefined,
): string {
  const seated = matches.flatMap(({ record }) => [...new Set(record.players)]);
  const players = [...Map.groupBy(seated, (name) => name).values()].sort((a, b) => b.length - a.length);
  const all = players.map(([name]) => name);
  const list = (names: string[]): string =>
    [...names.slice(0, NAMES_LISTED), ...(names.length > NAMES_LISTED ? ['…'] : [])].join(', ');

  if (given !== undefined) {
    // A saved match names a strategy by its file, without the folder or the extension.
    const stem = given.replace(/^.*[/\\]|\.(ts|js|py|zip)$/g, '');
    const player = [given, stem].find((name) => all.includes(name));
    if (player !== undefined) return player;
    throw inputError('{player} plays in none of these matches. Their players are {names}.', {
      player: given,
      names: list(all),
    });
  }
  const teams = [...new Set(matches.flatMap(({ team }) => team ?? []))];
  const shared = players.filter(({ length }) => length === matches.length).map(([name]) => name);
  const guesses = [teams, shared, shared.filter((name) => !house.has(name))];
  const [player] = guesses.find(({ length }) => length === 1) ?? [];
  if (player !== undefined) return player;
  throw inputError('Whose matches are these? Choose with --player, among {names}.', {
    names: list(guesses.find(({ length }) => length > 1) ?? all),
  });
}

function versionsIn({ sides = [] }: SavedMatch, player: string): number[] {
  return sides.flatMap(({ name, version }) => (name === player && version) || []);
}

function chooseVersion(matches: readonly SavedMatch[], player: string, wanted?: number): Choice<SavedMatch> {
  const known = [...new Set(matches.flatMap((match) => versionsIn(match, player)))].sort((a, b) => a - b);
  if (wanted !== undefined && !known.includes(wanted))
    throw known.length === 0
      ? inputError('These matches do not say which version played, so --upload cannot choose among them.')
      : inputError('None of these matches is of version {version}. Their versions are {versions}.', {
          version: wanted,
          versions: known.join(', '),
        });
  const version = wanted ?? known.at(-1);

  // One tournament has one version of a team. Where a team has only had one, that is the one that played.
  const newest = matches.reduce((most, { tournament = 0 }) => Math.max(most, tournament), 0);
  const fits = ({ tournament }: SavedMatch): boolean =>
    version === undefined ? (tournament ?? 0) === newest : known.length === 1 && tournament !== undefined;
  const told = narrow(
    matches,
    (match) => versionsIn(match, player).length > 0 || fits(match),
    (count) =>
      t(
        'Left out {count, plural, one {# match} other {# matches}} that another version may have played. For those of the site, run "joute fetch" again.',
        { count },
      ),
  );
  return {
    version,
    matches: narrow(
      told,
      (match) =>
        [undefined, version].includes(versionsIn(match, player)[0]) ||
        versionsIn(match, player).includes(Number(version)),
      (count) =>
        t(
          'Left out {count, plural, one {# match} other {# matches}} of other versions. Choose one with --upload.',
          { count },
        ),
    ),
  };
}

function asPlayedBy(match: SavedMatch, { house }: LoadedGame, player: string, version?: number): OwnMatch {
  const { record, teamIds, tournament = null } = match;
  const sides =
    match.sides ??
    record.players.map((name, seat): Side => {
      const isHouse = teamIds === undefined ? house.has(name) : teamIds[seat] === 0;
      return { kind: isHouse ? 'house' : 'upload', name };
    });
  const named = sides.filter((side) => side.name === player && [undefined, version].includes(side.version));
  // A team may have the name of a house strategy.
  const own = named.some(({ kind }) => kind !== 'house')
    ? named.filter(({ kind }) => kind !== 'house')
    : named;
  const others = sides.filter((side) => !own.includes(side));
  return {
    ...match,
    tournament,
    ownSeats: own.map((side) => sides.indexOf(side)),
    ...opponentAmong(others, player),
  };
}
