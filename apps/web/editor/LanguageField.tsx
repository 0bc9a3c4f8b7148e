import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LANGUAGES, type LanguageId, sourceLanguages } from '#core/languages.ts';
import { useContest } from '../contest/contest.ts';
import { t } from '../language/language.ts';
import { Failure } from '../parts/parts.tsx';
import { Select } from '../parts/Select.tsx';
import { writtenIn } from './draft.ts';
import type { Editing } from './editing.ts';
import { fetchStarter } from './sources.ts';

/** Choosing a language puts the draft aside. It opens the last draft in that language, or else its starter file. */
export function LanguageField({ editing, stem }: { editing: Editing; stem: string }): ReactNode {
  const { game, settings } = useContest();
  const change = useMutation({
    mutationFn: async (id: LanguageId) =>
      editing.aside.find((each) => writtenIn(each) === id) ?? fetchStarter(game, id, stem, editing.basedOn),
    onSuccess: (draft) => editing.replace(draft),
  });
  const present = writtenIn(editing.draft);
  const offered = [...new Set([...sourceLanguages(settings), present])];
  if (offered.length === 1) return null;
  return (
    <div className="field">
      <Select
        label={t('Written in')}
        value={present}
        options={offered.map((id) => [id, LANGUAGES[id].name])}
        onChange={(id) => change.mutate(id as LanguageId)}
      />
      <Failure error={change.error} />
    </div>
  );
}
