// Runs a strategy in this process, where a debugger can reach it. Never use it for someone else's code.
import { registerHooks } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Game, Seat } from '#core/game/game.ts';
import { StrategyState, viewpointOf } from '#core/game/strategy-state.ts';
import type { Player } from '#core/match/referee.ts';
import type { MatchPlan } from '#core/match/scoresheet.ts';
import { seedOfSeat } from '#core/match/secret.ts';
import { builtPath } from '#core/own-file.ts';
import { seededRandom } from '#core/random.ts';
import { Stopwatch } from './child/stopwatch.ts';
import type { Strategy } from './compile.ts';
import { answerFor, describeError, firstFunction } from './isolate/answer.ts';
import { installProvider } from './isolate/files.ts';
import type { Contender } from './player.ts';
import type { Project } from './project/project.ts';
import { ANSWER, SEARCH_MODULE, STRATEGY_FILE } from './protocol.ts';
import { provideOutside } from './webassembly/outside.ts';

const SCRIPT_NAME = new RegExp(`^//# sourceURL=${STRATEGY_FILE}#(\\d+)`, 'gm');
/** Where the entry's text begins, if it is a script. */
const ENTRY_SCRIPT = /^case 0: return `/m;

interface Debugging {
  /** The strategy's own files, where the breakpoints are, and the folder that their paths begin at. */
  readonly project: Project;
  readonly folder: string;
  /** Whether to pause at the first line, so that there is time to set breakpoints. */
  readonly pausesFirst: boolean;
}

export function unsandboxedPlayer(
  game: Game,
  { name, strategy }: Contender,
  plan: MatchPlan,
  seat: Seat,
  debugging: Debugging,
): Player {
  const url = offerModule(strategy, debugging);
  const { settings } = plan;
  let deadline = 0;
  const viewpoint = viewpointOf(game, settings, seat, () => Math.max(0, deadline - stopwatch.read()));
  const random = seededRandom(seedOfSeat(game, plan, seat), seat);
  const stopwatch = new Stopwatch();
  // Stack traces then show the TypeScript lines.
  process.setSourceMapsEnabled(true);

  return {
    name,
    async decide(sight) {
      Math.random = random;
      installProvider((name) => provideOutside(name, (path) => strategy.files.get(path) as Uint8Array));
      try {
        const decidePlay = firstFunction(await import(url), strategy.entries);
        if (decidePlay === null) throw new Error('decidePlay is not a function');
        // The clock counts CPU time, so waiting at a breakpoint does not use up the budget.
        deadline = stopwatch.start() + settings.moveMs;
        const answer = answerFor(decidePlay(StrategyState.of(viewpoint, sight)));
        const result =
          answer[0] === ANSWER.move
            ? { move: answer.slice(1) }
            : { fault: 'illegal-move' as const, detail: answer.slice(1) };
        return { ...result, cpuMs: stopwatch.stop(), log: '' };
      } catch (error) {
        const ownLines = describeError(error)
          .split('\n')
          .filter(
            (line) =>
              !/^\s+at /.test(line) ||
              [...debugging.project.files.keys()].some((path) => line.includes(join(debugging.folder, path))),
          );
        return { fault: 'crash', detail: ownLines.join('\n'), cpuMs: 0, log: '' };
      }
    },
  };
}

/** Lets `import` find the compiled strategy beside its source, with a map back to it. */
function offerModule(
  { code, map, scriptMaps = {}, fileName }: Strategy,
  { project, folder, pausesFirst }: Debugging,
): string {
  const urlOf = (path: string): string => pathToFileURL(join(folder, path)).href;
  const url = `${urlOf(fileName)}.mjs`;
  const mapComment = (json: string, remap: (mappings: string) => string): string => {
    const { mappings, sources, ...rest } = JSON.parse(json);
    const sourceMap = {
      ...rest,
      sources: sources.map((path: string) => (path === '' ? 'joute:loader' : urlOf(path))),
      sourcesContent: sources.map((path: string) =>
        legacyHookDecode(project.files.get(path) ?? new Uint8Array()),
      ),
      mappings: remap(mappings),
    };
    return `//# sourceMappingURL=data:application/json;base64,${Buffer.from(JSON.stringify(sourceMap)).toString('base64')}`;
  };
  // In a script as in a module, the line before the code stands for the top of the file.
  const mapped = code.replace(SCRIPT_NAME, (name, id: number) =>
    id in scriptMaps
      ? `//# sourceURL=${url}.${id}.js\n${mapComment(scriptMaps[id].map, (lines) => lines.replace(';;', ';;AAAA'))}`
      : name,
  );
  // A debugger shows a script's source only once that script has begun.
  const pause = pausesFirst ? 'debugger;' : '';
  const paused = 0 in scriptMaps ? `\n${mapped.replace(ENTRY_SCRIPT, `$&${pause}`)}` : `${pause}\n${mapped}`;
  const source = `${paused}\n${mapComment(map, (lines) => `AAAA;${lines}`)}`;

  registerHooks({
    resolve(specifier, context, next) {
      if (specifier === url) return { url, shortCircuit: true };
      if (context.parentURL !== url) return next(specifier, context);
      return {
        url:
          specifier === SEARCH_MODULE
            ? pathToFileURL(builtPath('judge/search.js')).href
            : 'data:text/javascript,',
        shortCircuit: true,
      };
    },
    load: (wanted, context, next) =>
      wanted === url ? { format: 'module', source, shortCircuit: true } : next(wanted, context),
  });
  return url;
}
