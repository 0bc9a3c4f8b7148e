import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useContest } from '../../contest/contest.ts';
import { t } from '../../language/language.ts';
import { useAnswersOfUpload } from './answers.ts';
import { Score } from './Score.tsx';

/** One line about upload `id`, which leads to its page. A team with no exercise is shown nothing. */
export function ExercisesInShort({ id }: { id: number }): ReactNode {
  const { slug } = useContest();
  const answers = useAnswersOfUpload(id).data;
  if (!answers?.exercises.length) return null;
  return (
    <p className="row">
      <Link to={`/c/${slug}/team/v/${id}`}>{t('Exercises')}</Link>
      <Score answers={answers} />
    </p>
  );
}
