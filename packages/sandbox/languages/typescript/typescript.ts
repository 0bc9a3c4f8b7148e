import type { StrategyLanguage } from '../language.ts';
import { takeNamed } from './named.ts';
import { SOURCE_NAME } from './paths.ts';
import { rename } from './rename.ts';

const DEFINITION = /^(?![ \t]*(\/\/|\/?\*)).{0,200}?(\bfunction decidePlay\b|\bdecidePlay ?[:=])/m;

export const typescript: StrategyLanguage = {
  sourceName: SOURCE_NAME,
  definesEntry: (text) => DEFINITION.test(text),
  takeNamed,
  rename,
  // Only the limited process compiles and compares, so nothing else loads the parser.
  compile: async (project) => (await import('./link.ts')).link(project),
  wordsOf: async (text) => (await import('./words.ts')).wordsOf(text),
};
