import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { openProject } from '#sandbox/project/upload.ts';
import {
  addFile,
  bytesOf,
  changeFile,
  chooseEntry,
  contentOf,
  draftOf,
  newId,
  removeFile,
  replaceDraft,
} from '../../apps/web/editor/draft.ts';
import { pack } from '../../apps/web/editor/pack.ts';

const bytes = fc.oneof(
  fc.uint8Array(),
  fc
    .tuple(
      fc.constantFrom('', '\uFEFF'),
      fc.string({ unit: fc.constantFrom('a', 'é', '😀', '\r', '\n', '\0') }),
      fc.constantFrom('utf8', 'utf16le', 'latin1'),
    )
    .map(([mark, text, encoding]) => new Uint8Array(Buffer.from(mark + text, encoding))),
);

test('the judge finds in a packed draft its entry, and every byte of every file', async () => {
  const paths = [
    'src/IATeam01.ts',
    'src/main.py',
    'src/a.test.ts',
    'src/.env',
    'src/é/net.bin',
    'src/b.d.ts',
  ];
  const files = fc.uniqueArray(fc.tuple(fc.constantFrom(...paths), bytes), {
    minLength: 2,
    selector: ([path]) => path,
  });
  await fc.assert(
    fc.asyncProperty(files, async (given) => {
      const draft = draftOf(
        given.map(([path, each]) => ({ path, content: contentOf(each) })),
        0,
      );
      const project = await openProject(await pack(draft));
      expect(project.entry).toBe(given[0][0]);
      expect(project.files).toEqual(new Map(given));
    }),
    { seed: 3, numRuns: 60 },
  );
});

test('no steps lose what was typed, or part it from the version that it builds on', () => {
  const step = fc.tuple(fc.constantFrom('add', 'remove', 'put back', 'entry', 'open', 'go back'), fc.nat(9));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
      const version = (id) => draftOf([{ path: 'a.ts', content: `version ${id}` }], id);
      let drafts = { draft: version(0), aside: [] };
      const typed = [];
      for (const [at, [kind, number]] of steps.entries()) {
        const { draft, aside } = drafts;
        const pick = (list) => list[number % list.length];
        const file = { id: newId(), path: `${at}.ts`, content: '' };
        const change = (next) => ({ aside, draft: next });
        if (kind === 'add') {
          typed.push(`${at} on ${draft.basedOn}`);
          drafts = change(changeFile(addFile(draft, file), file.id, { content: String(at) }));
        }
        if (kind === 'remove') drafts = change(removeFile(draft, pick(draft.files)));
        if (kind === 'put back' && draft.removed.length > 0)
          drafts = change(addFile(draft, pick(draft.removed)));
        if (kind === 'entry') drafts = change(chooseEntry(draft, pick(draft.files)));
        if (kind === 'open') drafts = replaceDraft(drafts, version(number), at);
        if (kind === 'go back' && aside.length > 0) drafts = replaceDraft(drafts, pick(aside), at);
      }
      const kept = [drafts.draft, ...drafts.aside].flatMap(({ files, removed, basedOn }) =>
        [...files, ...removed].map(({ content }) => `${Buffer.from(bytesOf(content))} on ${basedOn}`),
      );
      expect(kept.filter((each) => !each.startsWith('version')).sort()).toEqual(typed.sort());
    }),
    { seed: 3 },
  );
});
