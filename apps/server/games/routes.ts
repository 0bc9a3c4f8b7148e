import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { GameSummary, GameView } from '#core/api.ts';
import type { Game } from '#core/game.ts';
import type { LoadedGame } from '#core/loaded-game.ts';
import { entryName } from '#core/text.ts';
import { asModule } from '#games/bundle.ts';
import { found } from '../http/errors.ts';
import { type Call, type Route, route } from '../http/route.ts';
import { sendSource } from '../http/source.ts';

import { packKit } from './kit.ts';

const gameIn = ({ games, params }: Call): LoadedGame => found(games.get(params.id), 'game');

function summarize({ id, name, maxTurns, settings }: Game): GameSummary {
  return {
    id,
    name,
    maxTurns,
    settings: Object.entries(settings).map(([each, setting]) => ({ ...setting, name: each })),
  };
}

/** The browser runs the same rules as the referee, so a new game needs no new build of the site. */
function moduleRoute(name: 'game' | 'picture'): Route {
  return route({
    method: 'get',
    path: `/games/:id/${name}.js`,
    who: 'anyone',
    async handle(call): Promise<undefined> {
      const { script, pictureScript } = gameIn(call);
      call.response
        .set('Cache-Control', 'no-cache')
        .type('js')
        .send(asModule(name === 'game' ? script : pictureScript));
    },
  });
}

/** Packed at the first download. */
let kit: Promise<Buffer> | undefined;

export const gameRoutes: Route[] = [
  route({
    method: 'get',
    path: '/games',
    who: 'anyone',
    handle: async ({ games }) => ({ games: [...games.values()].map(({ game }) => summarize(game)) }),
  }),
  moduleRoute('game'),
  moduleRoute('picture'),

  route({
    method: 'get',
    path: '/kit/joute-kit.tgz',
    who: 'anyone',
    async handle({ games, response }): Promise<undefined> {
      kit ??= packKit(games.values()).catch((error) => {
        kit = undefined;
        throw error;
      });
      const bytes = await kit;
      response.attachment('joute-kit.tgz').send(bytes);
    },
  }),

  route({
    method: 'get',
    path: '/games/:id',
    who: 'anyone',
    async handle(call): Promise<GameView> {
      const { game, folder } = gameIn(call);
      return {
        ...summarize(game),
        rules: await readFile(join(folder, 'rules.md'), 'utf8'),
        checkOpponent: game.checkOpponent,
      };
    },
  }),

  route({
    method: 'get',
    path: '/games/:id/starter',
    who: 'anyone',
    async handle(call) {
      const { team } = call.caller;
      const fileName = `${team === null ? 'IATeamXX' : entryName(team.number)}.ts`;
      return sendSource(call.response, {
        fileName,
        bytes: await readFile(join(gameIn(call).folder, 'starter.ts')),
      });
    },
  }),

  route({
    method: 'get',
    path: '/games/:id/opponent',
    who: 'anyone',
    async handle(call) {
      const { game, house } = gameIn(call);
      return sendSource(call.response, found(house.get(game.checkOpponent), 'strategy'));
    },
  }),
];
