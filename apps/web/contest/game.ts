import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { pathOf } from '#api/client.ts';
import type { GameView } from '#api/games.ts';
import type { Artist, Game } from '#core/game/game.ts';
import { useApi } from '../client/api.ts';
import { language } from '../language/language.ts';
import { useContest } from './contest.ts';

export interface GameCode {
  readonly game: Game;
  readonly artist: Artist;
}

let addressOf = (id: string, name: 'game' | 'picture', version?: number): string =>
  pathOf(`GET /games/:id/${name}.js`, { id, query: { version } });

/** An archive has no server, so it says where the two modules are. */
export function provideGameCode(address: typeof addressOf): void {
  addressOf = address;
}

/** A game's rules and picture come from the server, so the site is built without knowing any game. */
export function useGameCode(id: string, version?: number): UseQueryResult<GameCode> {
  const load = (name: 'game' | 'picture'): Promise<{ default: unknown }> =>
    import(/* @vite-ignore */ addressOf(id, name, version));
  return useQuery({
    queryKey: ['game code', id, version],
    staleTime: 'static',
    async queryFn() {
      const [game, artist] = await Promise.all([load('game'), load('picture')]);
      return { game: game.default as Game, artist: artist.default as Artist };
    },
  });
}

/** The contest's game. */
export function useGame(): UseQueryResult<GameView> {
  return useApi('GET /games/:id', { id: useContest().game, query: { language } }, { staleTime: 'static' });
}
