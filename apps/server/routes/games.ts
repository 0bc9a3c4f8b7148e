import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { GameSummary, gameRoutes } from '#api/games.ts';
import type { Game } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { LANGUAGES } from '#core/languages.ts';
import { isPlainGame, makeMatchSettings, seatsOf } from '#core/match/settings.ts';
import { remember } from '#core/remember.ts';
import { entryName } from '#core/text/text.ts';
import { gamePhrases } from '#games/french.ts';
import { GAMES_FOLDER } from '#games/load.ts';
import { readStarter } from '#games/starter.ts';
import { codeOfVersions, type GameCode } from '../contests/game-versions.ts';
import { visibleGames } from '../contests/visibility.ts';
import { browserModule } from '../games/browser.ts';
import { editorTypes } from '../games/editor.ts';
import { packKit } from '../games/kit.ts';
import { packWorkerKit } from '../games/worker-kit.ts';
import type { Call, CallTo, Handlers } from '../http/call.ts';
import { found, httpError } from '../http/errors.ts';
import { sendSource } from '../http/source.ts';

async function gameIn(call: Call): Promise<LoadedGame> {
  return found(
    (await visibleGames(call)).find(({ game }) => game.id === call.params.id),
    'not-found.game',
  );
}

function summarize(game: Game): GameSummary {
  const { id, name, maxTurns, hasChance = false, settings } = game;
  return {
    id,
    name,
    maxTurns,
    seats: seatsOf(game),
    hasChance,
    isPlain: isPlainGame(game, makeMatchSettings(game)),
    settings: Object.entries(settings).map(([each, setting]) => ({ ...setting, name: each })),
  };
}

async function sendModule(call: CallTo<'GET /games/:id/game.js'>, part: keyof GameCode): Promise<undefined> {
  const { game } = await gameIn(call);
  const { version = game.version } = call.query;
  const script = found((await codeOfVersions(call, game.id, [version])).get(version), 'not-found.version')[
    part
  ];
  call.response
    .set('Cache-Control', 'private, no-cache')
    .type('js')
    .send(await browserModule(script));
}

/** A kit is packed at its first download. They are kept by the games that they hold. */
const kits = new LRUCache<string, Promise<Buffer>>({ max: 3 });

export const gameHandlers: Handlers<typeof gameRoutes> = {
  'GET /games': async (call) => ({ games: (await visibleGames(call)).map(({ game }) => summarize(game)) }),
  'GET /games/:id/game.js': (call) => sendModule(call, 'script'),
  'GET /games/:id/picture.js': (call) => sendModule(call, 'pictureScript'),

  async 'GET /kit/joute-kit.tgz'(call) {
    const visible = await visibleGames(call);
    if (visible.length === 0) throw httpError(403, 'not-open');
    // A kit always has all the built-in games, so they say nothing about a contest.
    const games = [...call.games.values()].filter(
      (game) => visible.includes(game) || game.folder.startsWith(GAMES_FOLDER),
    );
    const kit = await remember(kits, games.map(({ game }) => game.id).join(), () => packKit(games));
    call.response.attachment('joute-kit.tgz').send(kit);
  },

  async 'GET /kit/:edition/joute-worker.tgz'({ response }) {
    const kit = await remember(kits, '', packWorkerKit);
    response.attachment('joute-worker.tgz').send(kit);
  },

  async 'GET /games/:id'(call) {
    const { game, folder, house } = await gameIn(call);
    const translated = join(folder, `rules.${call.query.language}.md`);
    return {
      ...summarize(game),
      rules: await readFile(existsSync(translated) ? translated : join(folder, 'rules.md'), 'utf8'),
      checkOpponent: game.checkOpponent,
      house: [...house.keys()],
    };
  },

  'GET /games/:id/types': async (call) => editorTypes(await gameIn(call), call.query.language),

  'GET /phrases/fr': async (call) => gamePhrases(await visibleGames(call)),

  async 'GET /games/:id/starter'(call) {
    const { team } = call.caller;
    const { language, writtenIn } = call.query;
    const fileName = (team === null ? 'IATeamXX' : entryName(team.number)) + LANGUAGES[writtenIn].extension;
    const bytes = await readStarter(await gameIn(call), writtenIn, language);
    return sendSource(call.response, { fileName, bytes });
  },

  async 'GET /games/:id/opponent'(call) {
    const { game, house } = await gameIn(call);
    return sendSource(call.response, found(house.get(game.checkOpponent), 'not-found.strategy'));
  },
};
