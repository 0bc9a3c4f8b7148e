// A process that starts Python, and saves its memory. It runs none of any team's code.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { createContext, runInContext } from 'node:vm';
import type startPython from './isolate/main.ts';

const [script, wasm, library, image] = process.argv.slice(2);
// Node would print the line that threw, which is the whole interpreter.
process.on('uncaughtException', (error) => {
  process.stderr.write(String(error));
  process.exit(1);
});
mkdirSync(dirname(image), { recursive: true });

// A bare context is what the interpreter will find in an isolate.
const context = createContext({ performance });
const start: typeof startPython = runInContext(readFileSync(script, 'utf8'), context);
const { Module }: typeof WebAssembly = runInContext('WebAssembly', context);
const { memory } = await start(
  { wasm: new Module(readFileSync(wasm)), library: new Uint8Array(readFileSync(library)).buffer },
  (text) => process.stderr.write(text),
);
// Another process may be reading or making the same image.
writeFileSync(`${image}.${process.pid}`, memory(), { flush: true });
renameSync(`${image}.${process.pid}`, image);
