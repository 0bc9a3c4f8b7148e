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

/** The file in the editor. Offsets are in this text, whose line ends may differ from the draft's. */
export interface Shown {
  readonly name: string;
  readonly text: string;
}

/** Of a project's tsconfig.json, only what says where an import leads, or what can be written, counts here. */
const OWN_OPTIONS = ['baseUrl', 'pathsBasePath', 'experimentalDecorators'];

let types: EditorTypes;
const project = new Map<string, string>();
let shown: Shown;
let options: ts.CompilerOptions | undefined;
let service: ts.LanguageService;

/** The judge uses its own modules, whatever copies of them the project has. */
const readFile = (name: string): string | undefined =>
  name === shown.name ? shown.text : (types.files[name.slice(1)] ?? project.get(name));
const fileExists = (name: string): boolean => readFile(name) !== undefined;

function readOptions(): ts.CompilerOptions {
  const [config] = [...project.keys()]
    .filter((name) => name.endsWith('/tsconfig.json'))
    .sort((a, b) => a.length - b.length);
  const own =
    config === undefined
      ? {}
      : ts.parseJsonConfigFileContent(
          ts.readConfigFile(config, readFile).config,
          { readFile, fileExists, readDirectory: () => [], useCaseSensitiveFileNames: true },
          config.replace(/[^/]*$/, ''),
        ).options;
  return {
    ...ts.convertCompilerOptionsFromJson(types.options, '/').options,
    ...Object.fromEntries(OWN_OPTIONS.map((name) => [name, own[name]])),
    paths: { ...own.paths, 'joute/*': ['/joute/*'] },
    allowJs: true,
    resolveJsonModule: true,
  };
}

function serviceFor(file: Shown): ts.LanguageService {
  shown = file;
  options ??= readOptions();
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
  open(given: EditorTypes): void {
    types = given;
    service = ts.createLanguageService({
      getCompilationSettings: () => options ?? {},
      getLocalizedDiagnosticMessages: () => types.messages,
      getCurrentDirectory: () => '/',
      getDefaultLibFileName: () => '/lib.d.ts',
      useCaseSensitiveFileNames: () => true,
      // Any other file is read only if one of these imports it.
      getScriptFileNames: () => [
        shown.name,
        ...[...Object.keys(types.files).map((name) => `/${name}`), ...project.keys()].filter((name) =>
          name.endsWith('.d.ts'),
        ),
      ],
      // A version is only compared with the last, so the text itself serves.
      getScriptVersion: (name) => readFile(name) ?? '',
      getScriptSnapshot: (name) =>
        fileExists(name) ? ts.ScriptSnapshot.fromString(readFile(name) ?? '') : undefined,
      fileExists,
      readFile,
    });
  },

  /** `null` removes a file. */
  change(changes: ReadonlyMap<string, string | null>): void {
    for (const [name, text] of changes) {
      // An import may now lead elsewhere, which the service would not notice.
      if (
        options !== undefined &&
        (text === null || !project.has(name) || /(config.*|package)\.json$/.test(name))
      ) {
        options = undefined;
        service.cleanupSemanticCache();
      }
      if (text === null) project.delete(name);
      else project.set(name, text);
    }
  },

  errors(file: Shown): Remark[] {
    const syntax = serviceFor(file).getSyntacticDiagnostics(file.name);
    return (syntax.length > 0 ? syntax : service.getSemanticDiagnostics(file.name)).map(
      ({ start = 0, length = 0, messageText }) => ({
        from: start,
        to: start + length,
        message: ts.flattenDiagnosticMessageText(messageText, '\n'),
        isSyntax: syntax.length > 0,
      }),
    );
  },

  completions(file: Shown, at: number): { label: string; kind: string }[] {
    const entries = serviceFor(file).getCompletionsAtPosition(file.name, at, {})?.entries ?? [];
    return entries.map(({ name, kind }) => ({ label: name, kind }));
  },

  describeCompletion(file: Shown, at: number, label: string): Description | null {
    const details = serviceFor(file).getCompletionEntryDetails(
      file.name,
      at,
      label,
      {},
      undefined,
      {},
      undefined,
    );
    return details === undefined ? null : describe(details);
  },

  describe(file: Shown, at: number): (Description & { from: number; to: number }) | null {
    const info = serviceFor(file).getQuickInfoAtPosition(file.name, at);
    return info === undefined
      ? null
      : { ...describe(info), from: info.textSpan.start, to: ts.textSpanEnd(info.textSpan) };
  },
};
expose(analyst);
