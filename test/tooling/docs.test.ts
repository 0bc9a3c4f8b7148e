// Holds the manual to the code. `npm test -- docs --update` writes the page of routes again.
import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { ROUTES } from '#api/routes.ts';

const PAGES = globSync(['*.md', 'docs/**/*.md', 'test/released/README.md']);
const CALLERS = {
  anyone: 'Anyone',
  team: 'A team',
  'team or organizer': 'A team or an organizer',
  organizer: 'An organizer',
  machine: 'A joined machine',
};

function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

/** As GitHub makes them. */
const anchorsOf = (page) =>
  tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  tokensOf(page, 'link', 'image')
    .filter(({ href }) => !/^\w+:/.test(href))
    .map(({ href }) => {
      const [path, anchor] = href.split('#');
      return { href, anchor, target: path === '' ? page : join(dirname(page), path) };
    });

/** A benchmark is named by the start of its file's name. */
const missingPathsIn = (file, folders) =>
  [...readFileSync(file, 'utf8').matchAll(new RegExp(`(?<![\\w/.-])(?:${folders})/[\\w./-]*\\w`, 'g'))]
    .map(([path]) => path)
    .filter((path) => !existsSync(path) && !existsSync(`${path}.bench.ts`));

/** Laid out as Biome does, so that formatting leaves it alone. */
function tableOf(...rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  const lineOf = (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |\n`;
  return rows.toSpliced(1, 0, rule).map(lineOf).join('');
}

test('the page of routes is made from the table of routes', async () => {
  const byCaller = Object.groupBy(Object.entries(ROUTES), ([, { who }]) => who);
  const sections = Object.entries(byCaller).map(([who, routes]) => {
    const rows = routes.map(([name, { summary }]) => [`\`${name}\``, `${summary}.`]);
    return `## ${CALLERS[who]}\n\n${tableOf(['Route', 'What it does or gives'], ...rows)}`;
  });
  const opening = `# Routes

This page is made from packages/api. Each route is under \`/api/v1\`, and is listed under who may call it.
[HTTP API](api.md) says how.
`;
  await expect([opening, ...sections].join('\n')).toMatchFileSnapshot('../../docs/reference/routes.md');
});

test.each(PAGES)('each link of %s leads somewhere', (page) => {
  const isBroken = ({ target, anchor }) =>
    !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  expect(linksOf(page).filter(isBroken)).toEqual([]);
});

test.each(PAGES)('each source path that %s names exists', (page) => {
  expect(missingPathsIn(page, 'apps|bench|docs|examples|packages|prisma|scripts|test')).toEqual([]);
});

test('each page that the source names exists', () => {
  const files = globSync(['{apps,bench,packages,scripts}/**/*.{ts,tsx,mjs}', '*.{json,yml}']);
  expect(files.flatMap((file) => missingPathsIn(file, 'docs').map((path) => `${file}: ${path}`))).toEqual([]);
});

test('the contents list every page', () => {
  const listed = linksOf('docs/README.md').map(({ target }) => target);
  expect(globSync('docs/*/*.md').filter((page) => !listed.includes(page))).toEqual([]);
});
