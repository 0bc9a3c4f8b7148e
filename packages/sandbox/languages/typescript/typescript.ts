import type { StrategyLanguage } from '../language.ts';
import { compile } from './compile.ts';
import { importsOf, SOURCE_NAME } from './paths.ts';

const DEFINITION = /^(?![ \t]*(\/\/|\/?\*)).{0,200}?(\bfunction decidePlay\b|\bdecidePlay ?[:=])/m;

export const typescript: StrategyLanguage = {
  sourceName: SOURCE_NAME,
  definesEntry: (text) => DEFINITION.test(text),
  importsOf,
  compile,
  // Only a server compares files, so a team's commands do not load this.
  wordsOf: async (text) => (await import('./words.ts')).wordsOf(text),
};
