import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { transform } from 'esbuild';
import manifest from 'joute/package.json' with { type: 'json' };
import type { GameSummary, gameRoutes } from '#api/games.ts';
import type { Game } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { entryName } from '#core/text/text.ts';
import { asModule } from '#games/bundle.ts';
import { editorTypes } from '../games/editor.ts';
import { commentTranslator, gamePhrases } from '../games/french.ts';
import { packKit } from '../games/kit.ts';
import type { Call, Handlers } from '../http/call.ts';
import { found } from '../http/errors.ts';
import { sendSource } from '../http/source.ts';

const gameIn = ({ games, params }: Call): LoadedGame => found(games.get(params.id), 'not-found.game');

function summarize({ id, name, maxTurns, settings }: Game): GameSummary {
  return {
    id,
    name,
    maxTurns,
    settings: Object.entries(settings).map(([each, setting]) => ({ ...setting, name: each })),
  };
}

/** The browser's version of each script. It is made at the first download. */
const modules = new Map<string, string>();

/** The browser runs the same rules as the referee, so a new game needs no new build of the site. */
async function sendModule({ response }: Call, script: string): Promise<undefined> {
  // A game is written for Node, so its syntax may be too new for a browser.
  const options = { target: manifest.config.oldestBrowsers, minifyWhitespace: true };
  const code = modules.get(script) ?? (await transform(asModule(script), options)).code;
  modules.set(script, code);
  response.set('Cache-Control', 'no-cache').type('js').send(code);
}

/** The kit is packed at its first download. */
let kit: Promise<Buffer> | undefined;

export const gameHandlers: Handlers<typeof gameRoutes> = {
  'GET /games': async ({ games }) => ({ games: [...games.values()].map(({ game }) => summarize(game)) }),
  'GET /games/:id/game.js': (call) => sendModule(call, gameIn(call).script),
  'GET /games/:id/picture.js': (call) => sendModule(call, gameIn(call).pictureScript),

  async 'GET /kit/joute-kit.tgz'({ games, response }) {
    kit ??= packKit(games.values()).catch((error) => {
      kit = undefined;
      throw error;
    });
    const bytes = await kit;
    response.attachment('joute-kit.tgz').send(bytes);
  },

  async 'GET /games/:id'(call) {
    const { game, folder, house } = gameIn(call);
    const translated = join(folder, `rules.${call.query.language}.md`);
    return {
      ...summarize(game),
      rules: await readFile(existsSync(translated) ? translated : join(folder, 'rules.md'), 'utf8'),
      checkOpponent: game.checkOpponent,
      house: [...house.keys()],
    };
  },

  'GET /games/:id/types': (call) => editorTypes(gameIn(call), call.games.values(), call.query.language),

  'GET /phrases/fr': ({ games }) => gamePhrases(games.values()),

  async 'GET /games/:id/starter'(call) {
    const { team } = call.caller;
    const fileName = `${team === null ? 'IATeamXX' : entryName(team.number)}.ts`;
    const source = await readFile(join(gameIn(call).folder, 'starter.ts'), 'utf8');
    const translate = await commentTranslator(call.games.values(), call.query.language);
    return sendSource(call.response, { fileName, bytes: Buffer.from(translate(source)) });
  },

  async 'GET /games/:id/opponent'(call) {
    const { game, house } = gameIn(call);
    return sendSource(call.response, found(house.get(game.checkOpponent), 'not-found.strategy'));
  },
};
