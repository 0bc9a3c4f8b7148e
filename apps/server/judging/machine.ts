import type { AssignmentResult, AssignmentView, Beat } from '#api/machines.ts';
import { MACHINE_PROBLEMS } from '#core/match/machine-problems.ts';
import { printable } from '#core/text/text.ts';
import { judgeEdition } from '#sandbox/edition.ts';
import { LOCK_OPTIONS } from '#store/queue-backend.ts';
import type { Heartbeat } from '#store/workers.ts';
import { HEARTBEAT_MS } from '#store/workers.ts';
import type { Assignment, Ending } from './assignment.ts';

/** A silent machine keeps its matches for as long as a dead worker's lock would last. */
const SILENCE_MS = LOCK_OPTIONS.lockDuration;

/** What the server knows of one joined machine. None of it needs to outlive the server. */
export class Machine {
  readonly name: string;
  readonly linkId: number;
  readonly assignments = new Map<string, Assignment>();
  /** The tasks that it could not play. */
  readonly failed = new Set<number>();
  /** How many of its cores are spoken for. A match that waits to be alone asks for them all. */
  busy = 0;
  #judged = 0;
  #beat: Beat;
  #heardAt = performance.now();
  #isRefused = false;
  #isGone = false;
  /** Answers the beat that is waiting. */
  #wake = (): void => {};

  /** Lab computers are often clones, so `tag` tells apart those with one host name. */
  constructor(linkId: number, tag: string, beat: Beat) {
    this.name = `${printable(beat.host)}#${tag}`;
    this.linkId = linkId;
    this.#beat = beat;
  }

  get problem(): string | null {
    if (this.#beat.edition !== judgeEdition()) return MACHINE_PROBLEMS.outdated;
    return this.#isRefused ? MACHINE_PROBLEMS.refused : this.#beat.problem;
  }

  /** One that has missed a beat keeps its matches for now, but gets no more. */
  get isHeard(): boolean {
    return performance.now() - this.#heardAt < 2 * HEARTBEAT_MS;
  }

  get isAble(): boolean {
    return this.isHeard && !this.#isGone && !this.#beat.isLeaving && this.problem === null;
  }

  get jobs(): number {
    return this.#beat.jobs;
  }

  get freeCores(): number {
    return this.isAble ? this.jobs - this.busy : 0;
  }

  get isSilent(): boolean {
    return performance.now() - this.#heardAt > SILENCE_MS;
  }

  get heartbeat(): Heartbeat {
    const { name, linkId, problem } = this;
    const { jobs, cores, wall, speed, slowdown } = this.#beat;
    const busy = Math.min(this.busy, jobs);
    return { name, linkId, busy, problem, judged: this.#judged, jobs, cores, wall, speed, slowdown };
  }

  hear(beat: Beat): void {
    this.#beat = beat;
    this.#heardAt = performance.now();
    const playing = new Set(beat.playing);
    for (const assignment of this.assignments.values()) {
      if (playing.has(assignment.key)) assignment.isTaken = true;
      // It holds a match until it has been told that the result arrived, so its process has been replaced.
      else if (assignment.isTaken) this.#end(assignment, 'lost');
      else if (beat.isLeaving) this.#end(assignment, 'returned');
    }
  }

  /** Says how its matches differ from those that it holds. So an answer that gets lost is made good by the next. */
  async answer(
    { playing }: Beat,
    { waits }: { waits: boolean },
  ): Promise<{ given: AssignmentView[]; dropped: string[] }> {
    const untaken = (): Assignment[] => [...this.assignments.values()].filter(({ isTaken }) => !isTaken);
    if (waits && untaken().length === 0) {
      const { promise, resolve } = Promise.withResolvers<void>();
      const timer = setTimeout(resolve, HEARTBEAT_MS);
      this.#wake = resolve;
      await promise;
      clearTimeout(timer);
    }
    return {
      given: untaken().map(({ view }) => view),
      dropped: playing.filter((key) => !this.assignments.has(key)),
    };
  }

  play(assignment: Assignment): Promise<Ending> {
    if (!this.isAble) return Promise.resolve('returned');
    this.assignments.set(assignment.key, assignment);
    this.#wake();
    return assignment.ended;
  }

  /** Says whether it takes the result. */
  async receive(assignment: Assignment, result: AssignmentResult): Promise<boolean> {
    const ending = 'record' in result ? await assignment.confirm(result.record, result.setupMs) : result;
    if (ending === null) {
      this.#isRefused = true;
      this.#endAll('returned');
      return false;
    }
    if (this.#end(assignment, ending) && 'record' in result) this.#judged++;
    return true;
  }

  dropOverdue(): void {
    for (const assignment of this.assignments.values())
      if (assignment.isOverdue) this.#end(assignment, { failure: 'It took far longer than a match can' });
  }

  dismiss(ending: 'lost' | 'returned'): void {
    this.#isGone = true;
    this.#endAll(ending);
  }

  #endAll(ending: Ending): void {
    for (const assignment of this.assignments.values()) this.#end(assignment, ending);
    this.#wake();
  }

  #end(assignment: Assignment, ending: Ending): boolean {
    assignment.end(ending);
    return this.assignments.delete(assignment.key);
  }
}
