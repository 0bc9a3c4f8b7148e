import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { GameView } from '#core/api.ts';
import type { Artist, Game } from '#core/game/game.ts';
import { API, useApi } from '../api.ts';
import { language } from '../language/language.ts';
import { useContest } from '../shell/ContestLayout.tsx';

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

/** The contest's game. */
export function useGame(): UseQueryResult<GameView> {
  return useApi(`/games/${useContest().game}?language=${language}`, { staleTime: 'static' });
}
