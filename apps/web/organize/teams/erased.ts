import { useEffect, useRef } from 'react';
import { forgetAnswers } from '../../client/api.ts';
import { useOverview } from '../OrganizeLayout.tsx';

/** Starts the page afresh once the students are erased, since its previews, links and cards are never read again. */
export function useForgetErased(): void {
  const hasStudents = useOverview().teams.some(({ members }) => members.length > 0);
  const hadStudents = useRef(hasStudents);
  useEffect(() => {
    if (hadStudents.current && !hasStudents) forgetAnswers();
    hadStudents.current = hasStudents;
  }, [hasStudents]);
}
