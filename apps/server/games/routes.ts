import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { GameView } from '#core/api.ts';
import type { LoadedGame } from '#core/loaded-game.ts';
import { entryName } from '#core/text.ts';
import { found } from '../http/errors.ts';
import { type Call, type Route, route } from '../http/route.ts';
import { sendSource } from '../http/source.ts';

import { packKit } from './kit.ts';

const gameIn = ({ games, params }: Call): LoadedGame => found(games.get(params.id), 'game');

/** Packed at the first download. */
let kit: Promise<Buffer> | undefined;

export const gameRoutes: Route[] = [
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
        id: game.id,
        name: game.name,
        rules: await readFile(join(folder, 'rules.md'), 'utf8'),
        checkOpponent: game.checkOpponent,
        settings: Object.entries(game.settings).map(([name, { label }]) => ({ name, label })),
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
