// TypeScript's language service, in a worker so that typing never waits for it.
import '../compatibility/polyfills.ts';
import ts from '@typescript/old';
import { expose } from 'comlink';
import type { EditorTypes } from '#api/games.ts';

interface Remark {
  readonly from: number;
  readonly to: number;
  readonly message: string;
  readonly isSyntax: boolean;
}

export interface Description {
  readonly signature: string;
  readonly documentation: string;
}

export type Analyst = typeof analyst;

const DRAFT = '/draft.ts';
const files = new Map<string, string>();
let version = 0;
let service: ts.LanguageService;

function serviceFor(text: string): ts.LanguageService {
  if (files.get(DRAFT) !== text) version++;
  files.set(DRAFT, text);
  return service;
}

function describe({
  displayParts,
  documentation,
}: Pick<ts.QuickInfo, 'displayParts' | 'documentation'>): Description {
  return {
    signature: ts.displayPartsToString(displayParts),
    documentation: ts.displayPartsToString(documentation),
  };
}

const analyst = {
  open(types: EditorTypes): void {
    for (const [name, text] of Object.entries(types.files)) files.set(`/${name}`, text);
    const { options } = ts.convertCompilerOptionsFromJson(types.options, '/');
    service = ts.createLanguageService({
      getCompilationSettings: () => options,
      getLocalizedDiagnosticMessages: () => types.messages,
      getCurrentDirectory: () => '/',
      getDefaultLibFileName: () => '/lib.d.ts',
      getScriptFileNames: () => [DRAFT, ...[...files.keys()].filter((name) => name.endsWith('.d.ts'))],
      getScriptVersion: (name) => (name === DRAFT ? String(version) : '0'),
      getScriptSnapshot: (name) =>
        files.has(name) ? ts.ScriptSnapshot.fromString(files.get(name) ?? '') : undefined,
      fileExists: (name) => files.has(name),
      readFile: (name) => files.get(name),
    });
  },

  errors(text: string): Remark[] {
    const syntax = serviceFor(text).getSyntacticDiagnostics(DRAFT);
    return (syntax.length > 0 ? syntax : service.getSemanticDiagnostics(DRAFT)).map(
      ({ start = 0, length = 0, messageText }) => ({
        from: start,
        to: start + length,
        message: ts.flattenDiagnosticMessageText(messageText, '\n'),
        isSyntax: syntax.length > 0,
      }),
    );
  },

  completions(text: string, at: number): { label: string; kind: string }[] {
    const entries = serviceFor(text).getCompletionsAtPosition(DRAFT, at, {})?.entries ?? [];
    return entries.map(({ name, kind }) => ({ label: name, kind }));
  },

  describeCompletion(text: string, at: number, label: string): Description | null {
    const details = serviceFor(text).getCompletionEntryDetails(
      DRAFT,
      at,
      label,
      {},
      undefined,
      {},
      undefined,
    );
    return details === undefined ? null : describe(details);
  },

  describe(text: string, at: number): (Description & { from: number; to: number }) | null {
    const info = serviceFor(text).getQuickInfoAtPosition(DRAFT, at);
    return info === undefined
      ? null
      : { ...describe(info), from: info.textSpan.start, to: ts.textSpanEnd(info.textSpan) };
  },
};
expose(analyst);
