// TypeScript's own description of JavaScript, less what the sandbox removes. A tsconfig can only
// choose whole libraries, and the oldest of them already offers `Intl`.
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
// TypeScript 7 is a native program. This is version 6, the last that is a JavaScript library.
import ts from '@typescript/old';

/** What Node 24 has. */
const LIBRARIES = ['es2025', 'esnext.array', 'esnext.disposable', 'esnext.error'];
/** As in packages/sandbox/isolate/hazards.ts. A test compares the types with a real isolate. */
const REMOVED = ['SharedArrayBuffer', 'Intl', 'Atomics', 'FinalizationRegistry', 'WeakRef'];
const REFERENCE = /^\/\/\/ <reference (?:lib="(.+?)")?.*$/gm;
const LICENCE = /^\/\*![\s\S]*?\*\//;

const { resolve } = createRequire(import.meta.url);

/**
 * Writes those types into a build, with TypeScript's messages in French for the site's editor.
 * @param {string} build
 */
export async function writeJavaScriptTypes(build) {
  /** @type {Record<string, string>} */
  const files = {};
  const libraries = new Set(LIBRARIES);
  for (const library of libraries) {
    const path = resolve(`@typescript/old/lib/lib.${library}.d.ts`);
    const text = await readFile(path, 'utf8');
    for (const [, needed] of text.matchAll(REFERENCE)) if (needed) libraries.add(needed);

    const body = text.replace(LICENCE, '').replace(REFERENCE, '');
    const source = ts.createSourceFile(path, body, ts.ScriptTarget.Latest, true);
    // A module cannot share a file with global declarations.
    const name = ts.isExternalModule(source) ? library : 'javascript';
    files[name] ??=
      `${LICENCE.exec(text)?.[0]}\n// Joute has joined these files, and taken out: ${REMOVED.join(', ')}.\n`;
    files[name] += source.statements.map(withoutRemoved).join('');
  }
  const folder = `${build}/judge/types`;
  await mkdir(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) await writeFile(`${folder}/${name}.d.ts`, `${text}\n`);
  await copyFile(
    resolve('@typescript/old/lib/fr/diagnosticMessages.generated.json'),
    `${build}/typescript.fr.json`,
  );
}

/**
 * Only the values go. Other declarations still refer to their types.
 * @param {ts.Statement} statement
 */
function withoutRemoved(statement) {
  if (
    ts.isVariableStatement(statement) &&
    REMOVED.includes(statement.declarationList.declarations[0].name.getText())
  )
    return '';
  if (!ts.isModuleDeclaration(statement) || !REMOVED.includes(statement.name.text))
    return statement.getFullText();
  const types = /** @type {ts.ModuleBlock} */ (statement.body).statements.filter(
    (each) => ts.isInterfaceDeclaration(each) || ts.isTypeAliasDeclaration(each),
  );
  return `\ndeclare namespace ${statement.name.text} {${types.map((each) => each.getFullText()).join('')}\n}`;
}
