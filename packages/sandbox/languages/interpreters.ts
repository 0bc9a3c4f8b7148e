// Apart from the list of languages, so that a machine which only plays loads no compiler.
import type { LanguageId } from '#core/languages.ts';
import type { Interpreter } from '../protocol.ts';
import { findInterpreter } from './python/image.ts';

/** A language that is not compiled to JavaScript brings its own. */
export const INTERPRETERS: Readonly<Record<LanguageId, (() => Promise<Interpreter>) | null>> = {
  typescript: null,
  python: findInterpreter,
};
