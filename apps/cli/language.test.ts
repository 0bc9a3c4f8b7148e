import { globSync, readFileSync } from 'node:fs';
import ts from '@typescript/old';
import { expect, test } from 'vitest';
import judge from '#sandbox/fr.json';
import french from './fr.json';

const SOURCES = globSync('apps/cli/{main,options,json,standings-table,kit/**/*}.ts').filter(
  (path) => !/\.test\.ts$|\/template\/|\/(testing|hooks)\.ts$/.test(path),
);
/** Commands, flags, routes and paths are the same in every language. */
const CODE =
  /^(joute |node |npm test|cd |--[\w-]+ [<"{]|(GET|POST) |Bearer |const |print \{|error: \{\}$|\{\} ms$)/;
const shapeOf = (text) => text.replace(/\{\*?\w*\}/g, '{}');

/** Each line of a source's strings that has a word and a space, and each word that it asks to have translated. */
function sentencesIn(path) {
  const found = [];
  function visit(node) {
    const text = ts.isTemplateExpression(node)
      ? [node.head, ...node.templateSpans.map(({ literal }) => literal)].map((part) => part.text).join('{}')
      : ts.isStringLiteralLike(node) && node.text;
    const isAsked = /^(told|counted)$/.test(node.parent?.expression?.text);
    if (text)
      found.push(
        ...text
          .split('\n')
          .map((line) => shapeOf(line.trim()))
          .filter((line) => isAsked || /\S\s/.test(line)),
      );
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true));
  return found.filter((line) => /[a-z]{2}/i.test(line) && !CODE.test(line));
}

test("each of the kit's sentences has its French", () => {
  const known = new Set(Object.keys({ ...judge, ...french }).map(shapeOf));
  expect([...new Set(SOURCES.flatMap(sentencesIn))].filter((line) => !known.has(line))).toEqual([]);
});
