import { useState } from 'react';
import type { Answer } from '#api/routes.ts';
import { request, useAction } from '../../api.ts';
import { useContest } from '../../shell/contest.ts';

type Previewable = `POST /contests/:slug/${'collect' | 'teams/import'}`;

interface Step {
  readonly query: { from?: 'folder'; preview?: '1' };
  readonly form?: FormData;
}

interface Previewed<Shown> {
  readonly answer: Shown | undefined;
  readonly error: Error | null;
  readonly isApplied: boolean;
  readonly isPending: boolean;
  preview(step: Step): void;
  apply(): void;
}

/** A request that is first sent with `preview=1`, and then, if the organizer agrees, again without. */
export function usePreview<Name extends Previewable>(name: Name): Previewed<Answer<Name>> {
  const { slug } = useContest();
  const [step, setStep] = useState<Step>({ query: {} });
  const { data, error, variables, isPending, mutate } = useAction(
    ({ query, form }: Step) =>
      request<Previewable>(name, { slug, query, body: form }) as Promise<Answer<Name>>,
  );
  return {
    answer: data,
    error,
    isPending,
    isApplied: variables === step,
    preview(next) {
      setStep(next);
      mutate({ ...next, query: { ...next.query, preview: '1' } });
    },
    apply: () => mutate(step),
  };
}
