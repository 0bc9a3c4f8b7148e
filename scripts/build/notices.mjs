// The notices of the packages that a bundle holds. Vite's own list leaves out workers and all that esbuild
// bundles, and refuses no licence.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import satisfies from 'spdx-satisfies';

/** Each lets Joute stay under the MIT licence. */
const ALLOWED = [
  '0BSD',
  'Apache-2.0',
  'BlueOak-1.0.0',
  'BSD-2-Clause',
  'BSD-3-Clause',
  'ISC',
  'MIT',
  'MPL-2.0',
  'OFL-1.1',
];
const PACKAGE_FOLDER = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice|third-?party-?notice)/i;
/** A folder here holds the notices that a package of that name is published without. */
const SUPPLEMENTS = join(import.meta.dirname, 'licences');

/**
 * The files that have some code in what esbuild made.
 * @param {{ metafile: import('esbuild').Metafile }} result
 */
export const bundledFiles = ({ metafile }) =>
  Object.values(metafile.outputs).flatMap(({ inputs }) =>
    Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0),
  );

/**
 * The files in what Vite made. A font's package is found by its style sheet.
 * @param {(import('vite').Rolldown.OutputChunk | import('vite').Rolldown.OutputAsset)[]} outputs
 */
export const chunkFiles = (outputs) =>
  outputs.flatMap((each) => (each.type === 'chunk' ? each.moduleIds : []));

/**
 * The notices of the packages that these files belong to. Throws if one of them may not be shipped.
 * @param {string[]} files
 */
export function noticesOf(files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const notices = new Set([...folders].map((folder) => noticeOf(resolve(folder))));
  const opening =
    'Joute is under the MIT licence. This part of it includes the packages below, under their own.';
  return `${[opening, ...[...notices].sort()].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}

/** @param {string} folder */
function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  if (!isAllowed(license))
    throw new Error(
      `${name} may not be bundled. Its licence is ${JSON.stringify(license) ?? 'not stated'}, and must be one of ${ALLOWED.join(', ')}.`,
    );
  const texts = [folder, join(SUPPLEMENTS, name)].filter(existsSync).flatMap((place) =>
    readdirSync(place, { withFileTypes: true })
      .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
      .map((entry) => readFileSync(join(place, entry.name), 'utf8').replaceAll('\r\n', '\n').trim()),
  );
  if (texts.length === 0)
    throw new Error(
      `${name} comes without its licence's text. Put that in ${join(SUPPLEMENTS, name, 'LICENSE')}.`,
    );
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** @param {string} license An SPDX expression, such as `(MIT OR GPL-3.0)`. */
function isAllowed(license) {
  try {
    return satisfies(license, ALLOWED);
  } catch {
    // It is missing, or is no such expression.
    return false;
  }
}
