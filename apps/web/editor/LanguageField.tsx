import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LANGUAGES, type LanguageId, sourceLanguages } from '#core/languages.ts';
import { useContest } from '../contest/contest.ts';
import { fetchSource } from '../contest/source.ts';
import { t } from '../language/language.ts';
import { Failure } from '../parts/parts.tsx';
import { Select } from '../parts/Select.tsx';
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
  const offered = [...new Set([...sourceLanguages(settings), draft.writtenIn])];
  if (offered.length === 1) return null;
  return (
    <div className="field">
      <Select
        label={t('Written in')}
        value={draft.writtenIn}
        options={offered.map((id) => [id, LANGUAGES[id].name])}
        onChange={(id) => change.mutate(id as LanguageId)}
      />
      <Failure error={change.error} />
    </div>
  );
}
