import { useState } from 'react';
import { request, useAction } from '../../api.ts';

interface Step {
  readonly query: Record<string, string>;
  readonly form?: FormData;
}

interface Previewed<Answer> {
  readonly answer: Answer | undefined;
  readonly error: Error | null;
  readonly isApplied: boolean;
  readonly isPending: boolean;
  preview(step: Step): void;
  apply(): void;
}

/** A request that is first sent with `preview=1`, and then, if the organizer agrees, again without. */
export function usePreview<Answer>(path: string): Previewed<Answer> {
  const [step, setStep] = useState<Step>({ query: {} });
  const { data, error, variables, isPending, mutate } = useAction(({ query, form }: Step) =>
    request<Answer>('POST', `${path}?${new URLSearchParams(query)}`, form),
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
