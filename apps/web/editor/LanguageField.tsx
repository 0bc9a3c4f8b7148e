import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LANGUAGES, type LanguageId } from '#core/languages.ts';
import { useContest } from '../contest/contest.ts';
import { fetchSource } from '../contest/source.ts';
import { t } from '../language/language.ts';
import { Failure } from '../parts/parts.tsx';
import type { Draft } from './draft.ts';

/** Choosing a language puts the draft aside. It opens the last draft in that language, or else its starter file. */
export function LanguageField({ draft }: { draft: Draft }): ReactNode {
  const { game, settings } = useContest();
  const change = useMutation({
    mutationFn: async (writtenIn: LanguageId) =>
      draft.aside.find((each) => each.writtenIn === writtenIn) ?? {
        ...(await fetchSource({ game, writtenIn })),
        basedOn: draft.basedOn,
      },
    onSuccess: (source) => draft.replace(source),
  });
  const offered = [...new Set([...settings.languages, draft.writtenIn])];
  if (offered.length === 1) return null;
  return (
    <div className="field">
      <label>
        {t('Written in')}
        <select value={draft.writtenIn} onChange={(event) => change.mutate(event.target.value as LanguageId)}>
          {offered.map((id) => (
            <option key={id} value={id}>
              {LANGUAGES[id].name}
            </option>
          ))}
        </select>
      </label>
      <Failure error={change.error} />
    </div>
  );
}
