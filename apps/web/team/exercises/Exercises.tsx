import type { ReactNode } from 'react';
import type { AnsweredExercise, AnswersView } from '#api/exercises.ts';
import { request, useAction } from '../../client/api.ts';
import { rich, t, translateText } from '../../language/language.ts';
import { ConfirmButton } from '../../parts/Confirm.tsx';
import { Printout } from '../../parts/Printout.tsx';
import { Badge, Card, Failure } from '../../parts/parts.tsx';
import { MistakeBoard } from '../report/MistakeBoard.tsx';
import { useAnswersOfTry, useAnswersOfUpload } from './answers.ts';
import { Score } from './Score.tsx';

export function ExercisesOfUpload({ id }: { id: number }): ReactNode {
  return <Exercises answers={useAnswersOfUpload(id).data} />;
}

export function ExercisesOfTry({ friendlyKey }: { friendlyKey: string }): ReactNode {
  return <Exercises answers={useAnswersOfTry(friendlyKey).data} />;
}

/** A team with no exercise is shown nothing. */
function Exercises({ answers }: { answers: AnswersView | undefined }): ReactNode {
  if (!answers?.exercises.length) return null;
  return (
    <Card title={t('Exercises')}>
      <p role="status">
        <Score answers={answers} />{' '}
        <span className="hint">{t('Each board shows a mistake that your team kept.')}</span>
      </p>
      <ol className="exercises">
        {answers.exercises.map((exercise, index) => (
          <li key={exercise.id}>
            <Exercise exercise={exercise} number={index + 1} />
          </li>
        ))}
      </ol>
    </Card>
  );
}

function Exercise({ exercise, number }: { exercise: AnsweredExercise; number: number }): ReactNode {
  const { id, answer, isOutdated } = exercise;
  const remove = useAction(() => request('DELETE /exercises/:id', { id }));
  return (
    <>
      <div className="row">
        <h3>{t('Exercise {number}', { number })}</h3>
        {answer && (
          <Badge tone={answer.isRight ? 'good' : 'bad'}>{answer.isRight ? t('Right') : t('Not yet')}</Badge>
        )}
        <ConfirmButton
          className="small"
          label={t('Remove')}
          aria-label={t('Remove exercise {number}', { number })}
          title={t('Remove exercise {number}', { number })}
          verb={t('Remove')}
          onConfirm={() => remove.mutate()}
        >
          <p>{t('Your uploads and tries will no longer be asked this position.')}</p>
        </ConfirmButton>
      </div>
      <Failure error={remove.error} />
      {/* Today's picture may not be able to draw a position of other rules. */}
      {isOutdated ? (
        <p className="hint">{t('The rules have changed since it was kept, so it is no longer asked.')}</p>
      ) : (
        <>
          <p className="hint">
            {t('Turn {turn}, as player {seat}', { turn: exercise.turn + 1, seat: exercise.seat })}
          </p>
          <MistakeBoard {...exercise} />
        </>
      )}
      {answer && <Answer answer={answer} played={exercise.played} />}
    </>
  );
}

function Answer({
  answer,
  played,
}: {
  answer: NonNullable<AnsweredExercise['answer']>;
  played: string;
}): ReactNode {
  const move = <code>{answer.move}</code>;
  if (answer.isRight) return <p>{rich('It plays {move}, which Joute showed to be good.', { move })}</p>;
  if (answer.move === played) return <p>{rich('It plays {move} again.', { move })}</p>;
  if (answer.move !== null)
    return (
      <p>{rich('It plays {move}, which is not one of the moves that Joute showed to be good.', { move })}</p>
    );
  return (
    <>
      <p>{t('It would lose by a fault here.')}</p>
      <Printout text={translateText(answer.detail)} />
    </>
  );
}
