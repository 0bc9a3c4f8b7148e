// A process that starts Python, and saves its memory and the modules that run it. It runs none of any team's code.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { createContext, runInContext } from 'node:vm';
import { packImage } from '../../child/memory-image.ts';
import type { Interpreter } from '../../protocol.ts';
import { makeAdapter, trimInterpreter } from './binaries.ts';
import type startPython from './isolate/main.ts';

const original = readFileSync(process.argv[2]);
const { script, files, image }: Interpreter = JSON.parse(process.argv[3]);
// Node would print the line that threw, which may be the whole of runtime.py.
process.on('uncaughtException', (error) => {
  process.stderr.write(String(error));
  process.exit(1);
});
mkdirSync(dirname(image), { recursive: true });

/** Another process may be reading or making the same file. */
function save(path: string, bytes: Uint8Array): void {
  writeFileSync(`${path}.${process.pid}`, bytes, { flush: true });
  renameSync(`${path}.${process.pid}`, path);
}

// A bare context is what the interpreter will find in an isolate.
const context = createContext({ performance });
const source = readFileSync(script, 'utf8');
const start: typeof startPython = runInContext(source, context);
const { Module }: typeof WebAssembly = runInContext('WebAssembly', context);
const adapter = makeAdapter();
const { memory } = await start(
  {
    wasm: new Module(original),
    adapter: new Module(new Uint8Array(adapter)),
    library: new Uint8Array(readFileSync(files.library)).buffer,
  },
  (text) => process.stderr.write(text),
  (path) => {
    throw new Error(`There is no strategy, and so no ${path}`);
  },
  () => {},
);
save(files.wasm, trimInterpreter(original, source));
save(files.adapter, adapter);
save(image, packImage(memory()));
