import { transform } from 'esbuild';
import manifest from 'joute/package.json' with { type: 'json' };
import { asModule } from '#games/bundle.ts';

/** Each is made when it is first wanted. */
const modules = new Map<string, string>();

/** A game's script as an ES module. The browser runs the same rules as the referee, so a new game needs no new site. */
export async function browserModule(script: string): Promise<string> {
  // A game is written for Node, so its syntax may be too new for a browser.
  const options = { target: manifest.config.oldestBrowsers, minifyWhitespace: true };
  const code = modules.get(script) ?? (await transform(asModule(script), options)).code;
  modules.set(script, code);
  return code;
}
