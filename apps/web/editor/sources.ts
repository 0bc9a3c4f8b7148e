// The drafts that the server can give: an upload, or a starter file.
import { fromBase64 } from '@exodus/bytes/base64.js';
import { LANGUAGES, type LanguageId } from '#core/languages.ts';
import type { Language } from '#core/text/phrasebook.ts';
import { ApiError, queryClient, request, send } from '../client/api.ts';
import { language, t } from '../language/language.ts';
import { contentOf, type Draft, draftOf, textOf, writtenIn } from './draft.ts';

export async function fetchUpload(id: number, basedOn: number): Promise<Draft> {
  const { entry, files, isEntryGuessed } = await request('GET /submissions/:id/project', { id });
  const all = files.map(({ path, base64 }) => ({ path, content: contentOf(fromBase64(base64)) }));
  if (all.length === 1 && textOf(all[0].content) === null)
    throw new ApiError(400, t('{name} is not text, so the editor cannot open it.', { name: entry }));
  all.sort((one, other) => Number(other.path === entry) - Number(one.path === entry));
  return { ...draftOf(all, basedOn), isEntryGuessed: isEntryGuessed && all.length > 1 };
}

function starterText(game: string, writtenIn: LanguageId, language: Language): Promise<string> {
  return queryClient.fetchQuery({
    queryKey: ['starter', game, writtenIn, language],
    queryFn: async () =>
      (await send('GET /games/:id/starter', { id: game, query: { language, writtenIn } })).text(),
    staleTime: 'static',
  });
}

/** `stem` is the name of the team's file, such as `IATeam07`. */
export async function fetchStarter(
  game: string,
  id: LanguageId,
  stem: string,
  basedOn: number,
): Promise<Draft> {
  return draftOf(
    [{ path: stem + LANGUAGES[id].extension, content: await starterText(game, id, language) }],
    basedOn,
  );
}

/** Whether the file that plays is the starter, with its comments in either language, and whatever its spacing. */
export async function playsStarter(game: string, draft: Draft): Promise<boolean> {
  const bare = (text: string | null): string | undefined => text?.replace(/\s+/g, '');
  const starters = await Promise.all(
    (['en', 'fr'] as const).map((each) => starterText(game, writtenIn(draft), each)),
  );
  return starters.map(bare).includes(bare(textOf(draft.files[0].content)));
}
