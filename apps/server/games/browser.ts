import { transform } from 'esbuild';
import manifest from 'joute/package.json' with { type: 'json' };
import { remember } from '#core/remember.ts';
import { asModule } from '#games/bundle.ts';

/** Each is made when it is first wanted. */
const modules = new Map<string, Promise<string>>();

/** A game's script as an ES module. The browser runs the same rules as the referee, so a new game needs no new site. */
export function browserModule(script: string): Promise<string> {
  // A game is written for Node, so its syntax may be too new for a browser.
  const options = { target: manifest.config.oldestBrowsers, minifyWhitespace: true };
  return remember(modules, script, async () => (await transform(asModule(script), options)).code);
}
