import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { transform } from 'esbuild';
import manifest from 'joute/package.json' with { type: 'json' };
import { z } from 'zod';
import type { GameSummary, GameView } from '#core/api.ts';
import type { Game } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { entryName } from '#core/text/text.ts';
import { asModule } from '#games/bundle.ts';
import { found } from '../http/errors.ts';
import { type Call, languageSchema, type Route, route } from '../http/route.ts';
import { sendSource } from '../http/source.ts';
import { editorTypes } from './editor.ts';
import { commentTranslator, gamePhrases } from './french.ts';

import { packKit } from './kit.ts';

const inLanguage = z.object({ language: languageSchema });
const gameIn = ({ games, params }: Call): LoadedGame => found(games.get(params.id), 'game');

function summarize({ id, name, maxTurns, settings }: Game): GameSummary {
  return {
    id,
    name,
    maxTurns,
    settings: Object.entries(settings).map(([each, setting]) => ({ ...setting, name: each })),
  };
}

/** By script. Each is rewritten at its first download. */
const modules = new Map<string, string>();

/** A game is written for Node, so its syntax may be too new for a browser. */
async function browserModule(script: string): Promise<string> {
  const options = { target: manifest.config.oldestBrowsers, minifyWhitespace: true };
  const code = modules.get(script) ?? (await transform(asModule(script), options)).code;
  modules.set(script, code);
  return code;
}

/** The browser runs the same rules as the referee, so a new game needs no new build of the site. */
function moduleRoute(name: 'game' | 'picture'): Route {
  return route({
    method: 'get',
    path: `/games/:id/${name}.js`,
    summary: `The ${name === 'game' ? 'rules' : 'picture'} of a game, as an ES module`,
    who: 'anyone',
    async handle(call): Promise<undefined> {
      const { script, pictureScript } = gameIn(call);
      const code = await browserModule(name === 'game' ? script : pictureScript);
      call.response.set('Cache-Control', 'no-cache').type('js').send(code);
    },
  });
}

/** Packed at the first download. */
let kit: Promise<Buffer> | undefined;

export const gameRoutes: Route[] = [
  route({
    method: 'get',
    path: '/games',
    summary: 'The games',
    who: 'anyone',
    handle: async ({ games }) => ({ games: [...games.values()].map(({ game }) => summarize(game)) }),
  }),
  moduleRoute('game'),
  moduleRoute('picture'),

  route({
    method: 'get',
    path: '/kit/joute-kit.tgz',
    summary: "The teams' kit, as an npm package",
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
    summary: 'A game, with its rule page',
    who: 'anyone',
    query: inLanguage,
    async handle(call): Promise<GameView> {
      const { game, folder, house } = gameIn(call);
      const translated = join(folder, `rules.${call.query.language}.md`);
      return {
        ...summarize(game),
        rules: await readFile(existsSync(translated) ? translated : join(folder, 'rules.md'), 'utf8'),
        checkOpponent: game.checkOpponent,
        house: [...house.keys()],
      };
    },
  }),

  route({
    method: 'get',
    path: '/games/:id/types',
    summary: "The types of a game's strategies, for the site's editor",
    who: 'anyone',
    query: inLanguage,
    handle: (call) => editorTypes(gameIn(call), call.games.values(), call.query.language),
  }),

  route({
    method: 'get',
    path: '/phrases/fr',
    summary: "The French for the games' own words",
    who: 'anyone',
    handle: ({ games }) => gamePhrases(games.values()),
  }),

  route({
    method: 'get',
    path: '/games/:id/starter',
    summary: 'The starter file',
    who: 'anyone',
    query: inLanguage,
    async handle(call) {
      const { team } = call.caller;
      const fileName = `${team === null ? 'IATeamXX' : entryName(team.number)}.ts`;
      const source = await readFile(join(gameIn(call).folder, 'starter.ts'), 'utf8');
      const translate = await commentTranslator(call.games.values(), call.query.language);
      return sendSource(call.response, { fileName, bytes: Buffer.from(translate(source)) });
    },
  }),

  route({
    method: 'get',
    path: '/games/:id/opponent',
    summary: "The source of the upload check's opponent",
    who: 'anyone',
    async handle(call) {
      const { game, house } = gameIn(call);
      return sendSource(call.response, found(house.get(game.checkOpponent), 'strategy'));
    },
  }),
];
