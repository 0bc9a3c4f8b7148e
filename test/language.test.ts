// Compares each French catalogue with the source. A message that is added, reworded or deleted fails here until its French follows.
import { globSync, readFileSync } from 'node:fs';
import ts from '@typescript/old';
import { IntlMessageFormat } from 'intl-messageformat';
import { describe, expect, test } from 'vitest';
import { ENGLISH } from '#api/messages/english.ts';
import server from '#api/messages/fr.json';
import { FAULTS, withoutWorkerName } from '#core/match/faults.ts';
import { makeTranslator } from '#core/text/phrasebook.ts';
import judge from '#sandbox/fr.json';
import retired from '#sandbox/retired.fr.json';
import commander from '../apps/cli/commander.fr.json';
import kit from '../apps/cli/fr.json';
import { chooseLanguage, t } from '../apps/cli/language.ts';
import forEveryone from '../apps/web/language/fr.json';
import forOrganizers from '../apps/web/organize/fr.json';

const pages = { ...forEveryone, ...forOrganizers };
const read = (path) => readFileSync(path, 'utf8');
const unique = (list) => [...new Set(list)].sort();

/** Each string in the files, with `{}` for what a template puts in it, and the call that it is the first argument of. */
function stringsIn(patterns) {
  const found = [];
  for (const path of globSync(patterns).filter((each) => !/\.(test|d)\.ts$|\/template\//.test(each))) {
    function visit(node, call) {
      const parts = ts.isTemplateExpression(node)
        ? [node.head, ...node.templateSpans.map(({ literal }) => literal)]
        : ts.isStringLiteralLike(node) && [node];
      if (parts) {
        const callee = call?.expression.name?.text ?? call?.expression.text;
        found.push({
          path,
          text: parts.map(({ text }) => text).join('{}'),
          callee,
          values: call?.arguments[1],
        });
      }
      ts.forEachChild(node, (child) => visit(child, child === node.arguments?.[0] ? node : undefined));
    }
    visit(ts.createSourceFile(path, read(path), ts.ScriptTarget.Latest));
  }
  return found;
}

function parametersOf(message) {
  const LITERAL = 0;
  const names = (parts) =>
    parts.flatMap(({ type, value, children = [], options = {} }) => [
      ...(type === LITERAL || value === undefined ? [] : [value]),
      ...names([...children, ...Object.values(options).flatMap((option) => option.value)]),
    ]);
  return unique(names(new IntlMessageFormat(message, 'fr').getAst()));
}

const isMessage = ({ callee }) => ['t', 'rich', 'inputError'].includes(callee);
const linesOf = ({ text }) => text.split('\n').map((line) => line.trim());
const hasWords = (text) => /\p{L}{2}/u.test(text.replace(/\{\*?\w*\}/g, ''));
const isSentence = (line) => hasWords(line) && /\S\s/.test(line);

const inKit = [
  ...stringsIn('apps/cli/{main,program,options,json,standings-table,platform/join,kit/**/*}.ts'),
  ...stringsIn('apps/cli/{archive/*,data/*,platform/signals}.ts').filter(isMessage),
];

describe.each([
  ['the site', pages, stringsIn('apps/web/**/*.{ts,tsx}')],
  ['the kit', kit, inKit],
])('%s', (_, french, strings) => {
  const messages = strings.filter(isMessage);

  test('has French for exactly its messages', () => {
    expect(Object.keys(french).sort()).toEqual(unique(messages.map(({ text }) => text)));
  });

  test('gives each message its parameters, which the French has too', () => {
    for (const { text, values = { properties: [] } } of messages) {
      expect(parametersOf(french[text] ?? text), text).toEqual(parametersOf(text));
      // The names are known only where they are written out.
      if (values.properties?.every(({ name }) => name))
        expect(
          values.properties.map(({ name }) => name.text),
          text,
        ).toEqual(expect.arrayContaining(parametersOf(text)));
    }
  });
});

test('the French that only organizers need is in their own catalogue', () => {
  const shared = stringsIn('apps/web/**/*.{ts,tsx}').filter(
    (each) => isMessage(each) && !/[\\/]organize[\\/]/.test(each.path),
  );
  expect(Object.keys(forEveryone).sort()).toEqual(unique(shared.map(({ text }) => text)));
  expect(Object.keys(forOrganizers).filter((english) => english in forEveryone)).toEqual([]);
});

describe('the kit', () => {
  test('says no sentence that is not a message', () => {
    /** Commands, flags, routes and code are the same in every language. */
    const CODE =
      /^(joute |node |npm (test|run)|clang |rustc |cd |--[\w-]+ [<"{]|(GET|POST) |Bearer |const |\{ |error: \{\}$|\{\} ms$|Illegal move$)/;
    const others = inKit.filter((each) => !isMessage(each) && !/\/(testing|hooks)\.ts$/.test(each.path));
    expect(others.flatMap(linesOf).filter((line) => isSentence(line) && !CODE.test(line))).toEqual([]);
  });

  test.each(['en', 'fr'])("words its messages in %s as ICU's library would", (language) => {
    chooseLanguage(language);
    for (const [english, french] of Object.entries(kit))
      for (const count of [0, 1, 2]) {
        const values = Object.fromEntries(parametersOf(english).map((name) => [name, count]));
        const format = new IntlMessageFormat(language === 'fr' ? french : english, language);
        expect(t(english, values)).toBe(format.format(values));
      }
  });
});

test('the server has French for exactly its messages, with their parameters', () => {
  expect(Object.keys(server).sort()).toEqual(Object.keys(ENGLISH).sort());
  for (const [key, english] of Object.entries(ENGLISH)) {
    expect(parametersOf(server[key]), key).toEqual(parametersOf(english));
    if (isSentence(english)) expect(server[key]).not.toBe(english);
  }
});

// What the judge says is stored as English text, much of it from inside an isolate. So its sentences are plain strings,
// and the phrasebook's patterns must be exactly those strings.
describe('the judge', () => {
  const PLACEHOLDER = /\{\*?(\w*)\}/g;
  /** These hold code, lists of names, the API's descriptions, what Node's console would print, or our own failures. */
  const SILENT =
    /-schema|\/(secret|console|hazards|rename|standard-modules|tokens|commonjs|es-module|link|survey|words|unsandboxed|confined-game)\.ts$|\/(supervision|wall|child|coach)\//;
  /** Elsewhere, an Error is our own failure, and goes to a log. Here a strategy gets it. */
  const THROWS_TO_TEAMS = /\/library\/|strategy-state|\/machine\.ts$/;
  const CODE =
    /^(export |\[module\.|\/\/# |\w+Error: |(too large|end of file|Not enough stack space|Array buffer allocation failed|\[\{\} entries\])$)/;

  const python = [
    ...read('packages/sandbox/languages/python/isolate/runtime.py').matchAll(
      /""".*?"""|re\.compile\(".*?"\)|"(.*?)"/gs,
    ),
  ];
  const strings = [
    ...stringsIn(['packages/{core/game,core/match,sandbox}/**/*.ts', 'packages/games/{seat,load}.ts']),
    ...python
      .filter(([, text = '']) => /\b(a|is|it|its|the)\b/.test(text))
      .map(([, text]) => ({ path: '', text: text.replace('\\n', '').replace(/\{.*?\}/g, '{}') })),
  ];
  /** An answer's kind stands before its text, and a mark in brackets may stand inside any other text. */
  const shapeOf = (text) =>
    text.replace(/\{\*?\w*\}|\$\d/g, '{}').replace(/^\{\}(?=[\w[])|(?<=\])\{\}$/g, '');
  const translate = makeTranslator({ ...retired, ...judge });

  test('has French for each of its sentences', () => {
    const known = new Set(Object.keys(judge).map(shapeOf));
    const isFailure = ({ path, callee }) => /^(Error|ChildLost)$/.test(callee) && !THROWS_TO_TEAMS.test(path);
    const said = strings.filter((each) => !SILENT.test(each.path) && !isFailure(each));
    const sentences = said.flatMap(linesOf).map(shapeOf).filter(isSentence);
    expect([...sentences, ...FAULTS].filter((line) => !CODE.test(line) && !known.has(line))).toEqual([]);
  });

  test('has no French left over: what a release has said belongs in retired.fr.json', () => {
    const said = new Set(strings.flatMap(linesOf).map(shapeOf));
    expect(Object.keys(judge).filter((key) => hasWords(key) && !said.has(shapeOf(key)))).toEqual([]);
  });

  test('takes no sentence for another', () => {
    const fill = (text) => text.replace(PLACEHOLDER, (_, name) => `<${name}>`);
    for (const [english, french] of Object.entries({ ...retired, ...judge }).filter(([key]) => hasWords(key)))
      expect(translate(fill(english))).toBe(fill(french));
  });

  /** A placeholder can swallow English, so a changed line is not proof enough. */
  const ENGLISH_WORD =
    /(?<![\p{L}-])(the|is|it|to|of|and|or|not|no|you|your|has|that|with|must|after|as|on turn|line|won|lost)(?!\p{L})/iu;
  const NESTED = {
    '*what': 'the decision',
    '*result': 'won',
    '*results': 'won as player 0, lost as player 1',
    '*first': 'won as player 0',
    '*second': 'lost as player 1',
    '*others': 'drew as player 1',
    '*refusal': 'the match is over',
    own: 'numTurn 0',
    example: 'IATeam01.ts',
  };

  test.each(['3428559', '0fba936'])('has French for all that release %s stored', (release) => {
    for (const key of Object.keys(JSON.parse(read(`test/released/${release}/judge.fr.json`)))) {
      // That release had French for this, but never said it.
      if (key.startsWith('playAll()')) continue;
      const stored = withoutWorkerName(
        key.replace(PLACEHOLDER, (whole) => NESTED[whole.slice(1, -1)] ?? '7'),
      );
      expect(stored).not.toContain('worker');
      expect(translate(stored)).not.toBe(stored);
      expect(translate(stored)).not.toMatch(ENGLISH_WORD);
    }
  });

  test('has French for a problem at a place in a file, and for a check with eight seats', () => {
    const problems = Object.keys(judge).filter((key) =>
      /^(you cannot|"\{name|there is no f|decidePlay must [nb]|\{file\} does not)/.test(key),
    );
    const seats = Array.from({ length: 8 }, (_, seat) => `took place 1 as player ${seat}`);
    for (const text of [
      ...problems.map((key) => `a.ts:1:1 (line 1, column 1): ${key.replace(PLACEHOLDER, '7')}`),
      `No fault against random: ${seats.join(', ')}.`,
    ])
      expect(translate(text)).not.toMatch(ENGLISH_WORD);
  });

  test("leaves V8's message, the stack and the log as they are", () => {
    const own = 'TypeError: state.nothing is not a function\n    at decidePlay (a.ts:1:1)\n\nbest: $& {move}';
    expect(translate(`Crash on turn 1 (numTurn 0).\n${own}`)).toBe(`Plantage au tour 1 (numTurn 0).\n${own}`);
  });
});

test('a phrase has the placeholders of its English, and French punctuation', () => {
  const placeholders = (text) => unique(text.match(/\{\*?\w+\}/g) ?? []);
  for (const [english, french] of [judge, retired, commander].flatMap(Object.entries))
    expect(placeholders(french), english).toEqual(placeholders(english));
  for (const french of [judge, retired, commander, kit].flatMap(Object.values))
    expect(french).not.toMatch(/'|« | [»:;?!]/);
});
