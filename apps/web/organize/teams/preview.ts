import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Answer, Sent } from '#api/routes.ts';
import { type ApiError, request, send as sendRaw, useAction } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';

type Previewable = `POST /contests/:slug/${'collect' | 'teams/import' | 'gradebook'}`;
export type Choices<Name extends Previewable> = NonNullable<Sent<Name, 'query'>>;

interface Source<Name extends Previewable> {
  readonly choices: Choices<Name>;
  readonly form?: FormData;
}

/** A refusal is an outcome like an answer, so that it too stays on screen while the next one is awaited. */
interface Outcome<Name extends Previewable> {
  /** Changes with each file that is chosen. */
  readonly round?: number;
  readonly answer?: Answer<Name>;
  readonly error?: ApiError;
}

export interface Preview<Name extends Previewable> extends Outcome<Name> {
  readonly choices: Choices<Name>;
  readonly isApplied: boolean;
  readonly isPending: boolean;
  start(source: Source<Name>): void;
  /** Shows the same files again, read with other choices. */
  choose(choices: Choices<Name>): void;
  apply(): void;
}

let rounds = 0;

/**
 * A request that is first sent with `preview=1`, and then, if the organizer agrees, again without.
 * `save` takes that second answer if it is a file.
 */
export function usePreview<Name extends Previewable>(name: Name, save?: (file: File) => void): Preview<Name> {
  const { slug } = useContest();
  const [{ round, choices, form }, setSource] = useState<Source<Name> & { round?: number }>({
    choices: {} as Choices<Name>,
  });
  const send = (query: object, signal?: AbortSignal): Promise<Answer<Name>> =>
    request<Previewable>(name, { slug, query, body: form, signal }) as Promise<Answer<Name>>;
  const preview = useQuery({
    queryKey: ['preview', round, choices],
    enabled: round !== undefined,
    // It sends the files, so only the organizer may set it off again.
    staleTime: 'static',
    gcTime: 0,
    placeholderData: keepPreviousData,
    queryFn: ({ signal }): Promise<Outcome<Name>> =>
      send({ ...choices, preview: '1' }, signal).then(
        (answer) => ({ round, answer }),
        (error) => ({ round, error }),
      ),
  });
  const applying = useAction(async () => {
    if (save === undefined) return send(choices);
    const response = await sendRaw<Previewable>(name, { slug, query: choices, body: form });
    const [sent] = form?.getAll('file') ?? [];
    save(new File([await response.blob()], (sent as File).name));
    return undefined;
  });
  const shown = preview.data?.round === round ? preview.data : undefined;
  const show = (source: Source<Name> & { round?: number }): void => {
    applying.reset();
    setSource(source);
  };
  return {
    round,
    choices,
    answer: applying.data ?? shown?.answer,
    error: (applying.error as ApiError | null) ?? shown?.error,
    isApplied: applying.isSuccess,
    isPending: preview.isFetching || applying.isPending,
    start: (source) => show({ ...source, round: ++rounds }),
    choose: (next) => show({ round, form, choices: next }),
    apply: () => applying.mutate(),
  };
}
