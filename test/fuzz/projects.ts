// Paths and imports: in a team's zip, and in an organizer's collection.

import assert from 'node:assert/strict';
import { InputError } from '#core/errors.ts';
import { STRATEGY_LANGUAGES } from '#sandbox/languages/index.ts';
import { STATED, STORED } from '#sandbox/project/bounds.ts';
import { fingerprintOf } from '#sandbox/project/fingerprint.ts';
import { withNeutralPaths } from '#sandbox/project/neutral.ts';
import { NOTHING_PUBLISHED } from '#sandbox/project/published.ts';
import { openProject, packProject } from '#sandbox/project/upload.ts';
import { unpack } from '../../apps/server/collection/files.ts';
import { planCollection } from '../../apps/server/collection/plan.ts';
import { HttpError } from '../../apps/server/http/errors.ts';
import { zipOf } from '../support/zips.ts';

const LONGEST_PATH = 60_000;
const PROJECTS = [
  {
    'IATeam01.ts': `import { a } from './lib/a';\nimport book from "./book.json";\n// import './old';\nconst b = require('./lib');\nexport function decidePlay() {}\n`,
    'lib/a.ts': "export * from '../lib/b.js';\nexport const a = 1;\n",
    'lib/b.ts': "import './../IATeam01';\n",
    'lib/index.js': 'module.exports = 1;\n',
    'book.json': '{}',
    'node_modules/x/index.js': '',
  },
  {
    'bot.py': `import aide, lib.a as a\nfrom lib import (a,  # one\n  b)\nbook = open('data/book.json'); import os\ndef decide_play(state):\n    """Plays."""\n    print(f"{aide.x!r:>3}", 'a\\'b')\n`,
    'aide.py': '# coding: utf-8\nx = 1\n',
    'lib/__init__.py': 'from . import a\n',
    'lib/a.py': 'from .. import aide\nfrom .b import *\n',
    'lib/b.py': '',
    'data/book.json': '{}',
  },
];
const TOPS = [
  '',
  'bot/',
  'a/b/',
  'Castors/',
  'Castors-Élève Un_1_assignsubmission_file/',
  'uneleve_5_90_',
  'Final_s1_attempt_2026-03-01-10-00-00_',
  '11-900 - Élève Un - Mar 1, 2026 900 PM/',
  'final-submissions/final-s1/',
  '../',
  'C:\\',
];
const TEAMS = [
  {
    id: 1,
    number: 1,
    name: 'Castors',
    members: [{ name: 'Élève Un', email: 's1@x.org', ids: ['11'] }],
    entry: null,
    latest: null,
  },
];

function makeZip(dice) {
  const top = dice.oneIn(4) ? dice.spoil(dice.pick(TOPS), LONGEST_PATH) : dice.pick(TOPS);
  const files = Object.entries(dice.pick(PROJECTS)).map(([path, text]) => [top + path, text]);
  const [named, written] = [dice.pick(files), dice.pick([files[0], dice.pick(files)])];
  if (dice.oneIn(2) && top.length < 100) named[0] = dice.spoil(named[0], LONGEST_PATH);
  written[1] = dice.spoil(written[1], 2 ** 20 - 1000);
  // The library that makes the zip takes neither this name nor a longer one.
  const bytes = zipOf(
    Object.fromEntries(files.filter(([path]) => path !== '__proto__' && Buffer.byteLength(path) < 2 ** 16)),
  );
  if (dice.oneIn(8)) bytes[dice.below(bytes.length)] = dice.below(256);
  return { fileName: 'bot.zip', bytes };
}

const refusedBy = (kind) => (error) => {
  if (!(error instanceof kind)) throw error;
  assert.ok(error.message.length < 5000, 'a refusal is short');
  return null;
};

export async function projects(dice) {
  const zip = makeZip(dice);
  const [admitted, project] = await Promise.all(
    [STATED, STORED].map((bounds) => openProject(zip, bounds).catch(refusedBy(InputError))),
  );
  const { bytes, paths } = await withNeutralPaths(zip, project, { entryStem: 'IATeam07', personal: [] });
  assert.equal(new Set(paths.values()).size, paths.size, 'no two files get one name');
  if (admitted === null) return 'refused';

  assert.deepEqual(project, admitted, 'what a check opens is what is shown');
  const [entry, ...imported] = project.files.keys();
  assert.equal(entry, project.entry);
  for (const path of imported) assert.doesNotMatch(path, /^\/|(^|\/)\.\.(\/|$)/);
  if (project.language === 'python') {
    await STRATEGY_LANGUAGES.python.compile(project).catch(refusedBy(InputError));
    await fingerprintOf(project);
  }
  await openProject(await packProject(project), STORED);
  await openProject({ ...zip, bytes }, STORED);
  return 'taken';
}

export async function collections(dice) {
  const zip = makeZip(dice);
  const bytes = dice.oneIn(2)
    ? zip.bytes
    : zipOf({ [`${dice.spoil('Castors/bot', 20_000)}.zip`]: zip.bytes });
  const files = await unpack([{ fileName: 'all.zip', bytes }], 2 ** 20).catch(refusedBy(HttpError));
  const choices = { leaveOut: [], give: [] };
  const rows = await planCollection(files ?? [], TEAMS, [], choices, {
    settings: { languages: ['typescript', 'python'], uploadMb: 1 },
    published: NOTHING_PUBLISHED,
  });
  const taken = rows.filter(({ fate }) => fate === 'new');
  assert.ok(taken.length <= 1, 'a team gets one file');
  return taken.length === 1 ? 'taken' : 'refused';
}
