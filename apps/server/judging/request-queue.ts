import type { Task } from '#store/database.ts';

/** A check or a friendly that a team is waiting for. */
export interface TeamRequest extends Pick<Task, 'id' | 'kind' | 'contestId'> {
  readonly teamId: number;
  readonly isStarted: boolean;
  /** The longest that it could take. */
  readonly worstMs: number;
  /** A tournament cannot begin until this check is done, so it does not wait for its team's turn. */
  readonly holdsTournament: boolean;
  /** It is a check, and its team has since sent a file that has not been rejected. */
  readonly hasNewer: boolean;
}

/** The judging time since the running tournament began: its own, and what requests have had. */
export interface JudgingTime {
  readonly judgedMs: number;
  readonly requestsMs: number;
  /** The contests that have a tournament running. */
  readonly contestIds?: readonly number[];
}

const REQUESTS_SHARE = 0.1;

/**
 * Fair turns: a team has one check and one friendly in the line, and its next joins at the back.
 * A check that a tournament waits for has a place of its own.
 */
export class RequestQueue {
  #requests: TeamRequest[] = [];
  #admitted = new Set<number>();

  /** `waiting` is every request, oldest first. Gives those that workers may take now. */
  admit(waiting: readonly TeamRequest[], spent: JudgingTime | null): TeamRequest[] {
    const byId = new Map(waiting.map((request) => [request.id, request]));
    const stayed = this.#requests.flatMap((request) => byId.get(request.id) ?? []);
    const turns = Map.groupBy(
      [...stayed, ...waiting],
      ({ kind, teamId, holdsTournament }) => `${kind} ${teamId} ${holdsTournament}`,
    );
    const isHeld = waiting.some(({ holdsTournament }) => holdsTournament);
    this.#requests = [...turns.values()]
      .map(nextOf)
      // A file that will not play must not take a core from those that a tournament waits for.
      .filter(
        ({ hasNewer, holdsTournament, isStarted }) => !isHeld || !hasNewer || holdsTournament || isStarted,
      );

    let creditMs =
      spent === null ? Infinity : (spent.judgedMs * REQUESTS_SHARE) / (1 - REQUESTS_SHARE) - spent.requestsMs;
    const isAdmitted = (request: TeamRequest): boolean => this.#admitted.has(request.id) || request.isStarted;
    // A request's time is charged when it ends. Until then it counts for the longest that it could take.
    for (const request of this.#requests.filter(isAdmitted)) creditMs -= request.worstMs;
    // Another contest's teams should not feel this tournament. One of their checks at a time may pass the share, up to half.
    const isElsewhere = ({ kind, contestId }: TeamRequest): boolean =>
      kind === 'check' && spent?.contestIds?.includes(contestId) === false;
    const hasRoom =
      spent !== null && !this.#requests.some((request) => isAdmitted(request) && isElsewhere(request));
    const fromElsewhere = hasRoom
      ? this.#requests.find(
          (request) => isElsewhere(request) && spent.requestsMs <= spent.judgedMs + request.worstMs,
        )
      : undefined;
    const admitted = this.#requests.filter((request) => {
      if (isAdmitted(request)) return true;
      if (creditMs < 0 && !request.holdsTournament && request !== fromElsewhere) return false;
      creditMs -= request.worstMs;
      return true;
    });
    this.#admitted = new Set(admitted.map(({ id }) => id));
    return admitted;
  }

  /**
   * Gives 0 while a task is being judged, 1 if it is next, and `null` if it is not waiting in this line.
   * One that has not been seen yet will join at the back.
   */
  placeOf(task: Omit<Task, 'draft'> | null): number | null {
    if (task === null || task.stuck || task.kind === 'practice') return null;
    if (task.attempts > 0) return 0;
    const unstarted = this.#requests.filter((request) => !request.isStarted);
    const index = unstarted.findIndex(({ id }) => id === task.id);
    return 1 + (index < 0 ? unstarted.length : index);
  }
}

/** Chooses among one team's requests of one kind. Its newest upload is checked first, since that one will play. */
function nextOf(requests: readonly TeamRequest[]): TeamRequest {
  if (requests[0].kind !== 'check') return requests[0];
  return requests.find(({ isStarted }) => isStarted) ?? requests.reduce((a, b) => (b.id > a.id ? b : a));
}
