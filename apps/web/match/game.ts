import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Artist, Game } from '#core/game.ts';
import { API } from '../api.ts';

export interface GameCode {
  readonly game: Game;
  readonly artist: Artist;
}

/** A game's rules and picture come from the server, so the site is built without knowing any game. */
export function useGameCode(id: string): UseQueryResult<GameCode> {
  const load = (name: string): Promise<{ default: unknown }> =>
    import(/* @vite-ignore */ `${API}/games/${id}/${name}.js`);
  return useQuery({
    queryKey: ['game code', id],
    staleTime: 'static',
    async queryFn() {
      const [game, artist] = await Promise.all([load('game'), load('picture')]);
      return { game: game.default as Game, artist: artist.default as Artist };
    },
  });
}
