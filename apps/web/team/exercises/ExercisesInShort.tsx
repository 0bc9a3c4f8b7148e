import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useContest } from '../../contest/contest.ts';
import { t } from '../../language/language.ts';
import { useAnswersOfTry, useAnswersOfUpload } from './answers.ts';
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

/** It stands beside a try's result, since the exercises themselves are below the whole replay. */
export function ScoreOfTry({ friendlyKey }: { friendlyKey: string }): ReactNode {
  const answers = useAnswersOfTry(friendlyKey).data;
  if (!answers?.exercises.length) return null;
  return (
    <span className="row">
      <span className="hint">{t('Exercises')}</span>
      <Score answers={answers} />
    </span>
  );
}
