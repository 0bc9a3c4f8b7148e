// Runs before a spare service: it loads the libraries of the last bundle, then holds the new one back until woken.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const woken = once(process, 'message');
process.on('disconnect', () => process.exit(1));
const entry = pathToFileURL(process.argv[1]);
for (const [, name] of readFileSync(entry, 'utf8').matchAll(
  /(?:^import .*from |^} from |await import\()"([^"]+)"[;)]/gm,
))
  await import(name.startsWith('.') ? new URL(name, entry).href : name);
await woken;
