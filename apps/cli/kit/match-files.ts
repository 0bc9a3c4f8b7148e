// Where `joute fetch` saves each match.
import { basename, dirname, join, resolve } from 'node:path';
import type { Side } from '#api/matches.ts';
import { PURPOSES } from '#core/match/friendly.ts';
import type { MatchRecord } from '#core/match/record.ts';
import type { Origin } from './origin.ts';

/** The site's names come from other teams, so they are never used in a path as they are. */
export const asFileName = (...parts: unknown[]): string =>
  parts
    .map((part) =>
      String(part)
        .replace(/[^\p{L}\p{N}]+/gu, '_')
        .slice(0, 20),
    )
    .join('-');

export function pathInTournament(
  tournament: { kind: string; id: number },
  id: number,
  sides: readonly Side[],
): string {
  return join(
    asFileName(tournament.kind, tournament.id),
    `${asFileName(id, ...sides.map(({ name }) => name))}.json`,
  );
}

export function pathOfFriendly(purpose: string, key: string, sides: readonly Side[]): string {
  const names = sides.flatMap(({ name, version }) => (version === undefined ? name : [name, `v${version}`]));
  return join(asFileName(purpose), `${asFileName(...names, key)}.json`);
}

/** What the path tells of a match whose file does not: one that the site's page or an earlier kit saved. */
export function readFileName(path: string, { players }: MatchRecord, { tournament }: Origin): Origin {
  const name = basename(path);
  if (tournament !== undefined) {
    const [, id] = /^(?:match-)?(\d+)\b/.exec(name) ?? [];
    return id === undefined ? {} : { id: Number(id) };
  }
  const purpose = PURPOSES.find((each) => each === basename(dirname(resolve(path))));
  const seats = purpose === 'check' ? [] : players.map((player) => `${asFileName(player)}(?:-v(\\d+))?-`);
  const found = new RegExp(`^${seats.join('')}(\\w+)\\.json$`).exec(name);
  if (purpose === undefined || found === null) return {};
  const sides = players.map((name, seat): Side => {
    const version = purpose === 'check' ? undefined : found[seat + 1];
    return version === undefined
      ? { kind: 'house', name }
      : { kind: 'upload', name, version: Number(version) };
  });
  return { purpose, key: found.at(-1), ...(sides.some(({ version }) => version) && { sides }) };
}
