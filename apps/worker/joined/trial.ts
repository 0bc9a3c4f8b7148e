import { readFile } from 'node:fs/promises';
import { builtPath } from '#core/own-file.ts';
import type { Trial } from '#sandbox/self-test.ts';
import { gameOfScript } from './rules.ts';

/** A joined machine has no compiler and no game of its own, so both halves of its trial come ready. */
export const trial: Trial = async () => ({
  game: gameOfScript(await readFile(builtPath('judge/trial-game.js'), 'utf8')),
  strategy: {
    language: 'typescript',
    fileName: 'trial.js',
    code: 'export const decidePlay = (state) => state.legalMoves()[0];',
    map: '',
    entries: ['decidePlay'],
    importsSearch: false,
    files: new Map(),
    warnings: [],
  },
});
