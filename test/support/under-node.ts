// Runs strategies as their authors would at home: under real Node, after the real tsc if they are TypeScript.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import ts from '@typescript/old';
import { scratch } from './scratch.ts';

const outputOf = (path) => path.replace(/\.([cm]?)ts$/, '.$1js');

/** It prints what each strategy printed, or the name of what it threw. Globals are cleared between two. */
const RUNNER = `
import { pathToFileURL } from 'node:url';
import { format } from 'node:util';
const results = [], known = new Set(Reflect.ownKeys(globalThis));
for (const path of process.argv.slice(2)) {
  let log = '';
  console.log = (...values) => void (log += format(...values) + '\\n');
  try {
    const loaded = await import(pathToFileURL(path));
    (loaded.default?.decidePlay ? loaded.default : loaded).decidePlay({ legalMoves: () => [''] });
    results.push({ log });
  } catch (error) {
    results.push({ error: String(error) });
  }
  for (const name of Reflect.ownKeys(globalThis)) if (!known.has(name)) delete globalThis[name];
}
process.stdout.write(JSON.stringify(results));`;

/** Each project is its files by path, the entry first. */
export async function underNode(projects) {
  const entries = projects.map((files) => {
    const folder = scratch(files);
    const entry = join(folder, Object.keys(files)[0]);
    if (outputOf(entry) !== entry) emit(folder, entry);
    return outputOf(entry);
  });
  const runner = join(scratch({ 'run.mjs': RUNNER }), 'run.mjs');
  return JSON.parse(
    (await promisify(execFile)(process.execPath, ['--no-warnings', runner, ...entries])).stdout,
  );
}

/** tsc leaves each path as it was written, so each is then replaced by the file that tsc found for it. */
function emit(folder, entry) {
  const path = ts.findConfigFile(
    dirname(entry),
    (name) => name.startsWith(folder) && ts.sys.fileExists(name),
  );
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
  const options = {
    ...(path && ts.getParsedCommandLineOfConfigFile(path, {}, host).options),
    noLib: true,
    types: [],
  };
  const program = ts.createProgram([entry], options);
  program.emit(undefined, (output, text, _, __, [source]) => {
    const resolved = text.replace(/(?<=(?:from |import |require\(|import\()["'])[^"'#]+(?=["'])/g, (name) => {
      const found = ts.resolveModuleName(
        JSON.parse(`"${name}"`),
        source.fileName,
        options,
        ts.sys,
      ).resolvedModule;
      return found ? `./${relative(dirname(output), outputOf(found.resolvedFileName))}` : name;
    });
    writeFileSync(output, resolved);
  });
}
