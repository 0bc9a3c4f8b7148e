import { hashKey } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ExerciseView } from '#api/exercises.ts';
import type { MistakeView } from '#api/reports.ts';
import { request, useAction, useApi } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { t } from '../../language/language.ts';

/** `hashKey` ignores the order of keys, which the database does not keep. */
function isMadeOf({ seat, turn, position, record, isOutdated }: ExerciseView, mistake: MistakeView): boolean {
  return (
    !isOutdated &&
    hashKey([seat, turn, position, record.settings.rules]) ===
      hashKey([mistake.seat, mistake.turn, mistake.position, mistake.rules])
  );
}

/** Keeps a mistake of the report of upload `id`. */
export function KeepButton({ id, mistake }: { id: number; mistake: MistakeView }): ReactNode {
  const { slug } = useContest();
  const { exercises = [] } = useApi('GET /contests/:slug/exercises', { slug }).data ?? {};
  const keep = useAction(() =>
    request('POST /submissions/:id/exercises', { id, body: { from: mistake.replay.from } }),
  );
  const number = 1 + exercises.findIndex((exercise) => isMadeOf(exercise, mistake));
  const isKept = number > 0;
  return (
    <>
      {/* It is never `disabled`, which would lose the keyboard's place. */}
      <button
        type="button"
        className="small"
        aria-disabled={isKept || keep.isPending}
        aria-live="polite"
        onClick={() => isKept || keep.mutate()}
      >
        {isKept ? t('Kept as exercise {number}', { number }) : t('Keep as an exercise')}
      </button>
      {keep.error && !isKept && (
        <span className="notice bad" role="alert">
          {keep.error.message}
        </span>
      )}
    </>
  );
}
