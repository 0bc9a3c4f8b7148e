import pLimit from 'p-limit';
import type { AssignmentView, Beat } from '#api/machines.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import { sumOf } from '#core/sum.ts';
import { type Database, openDatabase } from '#store/database.ts';
import { holdJobs } from '#store/held-jobs.ts';
import type { ReachedServices } from '#store/services.ts';
import { hashToken } from '#store/tokens.ts';
import { HEARTBEAT_MS, noteDeparture, noteHeartbeats } from '#store/workers.ts';
import type { Assignment } from './assignment.ts';
import { Lending } from './lending.ts';
import { Machine } from './machine.ts';

export interface LabOptions {
  readonly services: ReachedServices;
  readonly db: Database;
  readonly games: ReadonlyMap<string, LoadedGame>;
  readonly onError: (error: unknown) => void;
}

/** What the lab needs once a machine has joined. Until then it costs the server nothing. */
interface Opened {
  /** It writes as a worker does, without waiting for the disk. */
  readonly db: Database;
  readonly lending: Lending;
  readonly rounds: NodeJS.Timeout;
}

export interface BeatAnswer {
  readonly name: string;
  readonly problem: string | null;
  readonly given: AssignmentView[];
  readonly dropped: string[];
}

/** The machines that have joined with a link. After a restart it learns of each again, from its next beat. */
export class Lab {
  readonly #options: LabOptions;
  /** By the hash of their link and their key. */
  readonly #machines = new Map<string, Machine>();
  /** The ids of the links in use, by their hash. A machine calls twice a match, and need not cost a query each time. */
  readonly #links = new Map<string, number>();
  readonly #endedLinks = new Set<number>();
  /** A heartbeat that is on its way must not bring back the row of a machine that has just gone. */
  readonly #inTurn = pLimit(1);
  #opening: Promise<Opened> | undefined;
  #opened: Opened | undefined;
  #isClosed = false;

  constructor(options: LabOptions) {
    this.#options = options;
  }

  get cores(): number {
    return sumOf([...this.#machines.values()], ({ jobs }) => jobs);
  }

  /** Gives the id of a token's link, unless it has none or that has been ended. */
  async findLink(token: string): Promise<number | undefined> {
    const hash = hashToken(token);
    const id =
      this.#links.get(hash) ??
      (await this.#options.db.workerLink.findFirst({ where: { hash, endedAt: null } }))?.id;
    if (id === undefined || this.#endedLinks.has(id)) return undefined;
    this.#links.set(hash, id);
    return id;
  }

  /** Says why, if there is no place for the machine now. */
  async hear(linkId: number, key: string, beat: Beat): Promise<BeatAnswer | 'full' | 'closed'> {
    if (this.#isClosed) return 'closed';
    const { db, lending } = await this.#open();
    if (this.#isClosed || this.#endedLinks.has(linkId)) return 'closed';
    const id = idOf(linkId, key);
    const known = this.#machines.get(id);
    if (known === undefined && this.#machines.size >= LIMITS.joinedMachines) return 'full';
    const machine = known ?? new Machine(linkId, id.slice(0, 6), beat);
    this.#machines.set(id, machine);
    const wasAble = known?.isAble;
    machine.hear(beat);
    if (known === undefined) await this.#inTurn(() => noteHeartbeats(db, [machine.heartbeat]));
    if (!wasAble && machine.isAble) lending.fill();
    const answer = await machine.answer(beat, { waits: known !== undefined });
    return { name: machine.name, problem: machine.problem, ...answer };
  }

  /** A key is of use only with the link that it was given to. */
  find(linkId: number, key: string): { machine: Machine; assignment: Assignment } | undefined {
    for (const machine of this.#machines.values()) {
      const assignment = machine.assignments.get(key);
      if (assignment !== undefined && machine.linkId === linkId) return { machine, assignment };
    }
    return undefined;
  }

  /** Call it when the queue may have gained matches. */
  wake(): void {
    this.#opened?.lending.fill();
  }

  async leave(linkId: number, key: string): Promise<void> {
    const leaving = this.#machines.get(idOf(linkId, key));
    this.#dismiss((machine) => machine === leaving, 'returned');
    if (leaving !== undefined) await this.#inTurn(() => noteDeparture(this.#options.db, leaving.name));
  }

  /** Once this resolves, no further result of that link's machines is saved. */
  async endLink(linkId: number): Promise<void> {
    const isOfLink = (machine: Machine): boolean => machine.linkId === linkId;
    this.#endedLinks.add(linkId);
    this.#dismiss(isOfLink, 'returned');
    await this.#opened?.lending.settled(isOfLink);
    await this.#inTurn(() => this.#options.db.worker.deleteMany({ where: { linkId } }));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#dismiss(() => true, 'returned');
    const opened = await this.#opening?.catch(() => undefined);
    clearInterval(opened?.rounds);
    await opened?.lending.close();
  }

  #open(): Promise<Opened> {
    const { services, games, onError } = this.#options;
    this.#opening ??= holdJobs(services, onError).then(
      (jobs) => {
        const db = openDatabase(services.databaseUrl, { schema: services.schema, isWorker: true });
        const lending = new Lending({
          db,
          jobs,
          games,
          machines: () => [...this.#machines.values()],
          onError,
        });
        const rounds = setInterval(() => this.#round(db).catch(onError), HEARTBEAT_MS);
        this.#opened = { db, lending, rounds };
        return this.#opened;
      },
      (error) => {
        this.#opening = undefined;
        throw error;
      },
    );
    return this.#opening;
  }

  /** Takes back what will not come, and writes the heartbeats of the machines that have been heard. */
  async #round(db: Database): Promise<void> {
    this.#dismiss(({ isSilent }) => isSilent, 'lost');
    const machines = [...this.#machines.values()];
    for (const machine of machines) machine.dropOverdue();
    // `--revoke-links` ends links too, while machines are already calling.
    const inUse = [...new Set(machines.map(({ linkId }) => linkId))];
    if (inUse.length === 0) return;
    const ended = await db.workerLink.findMany({ where: { id: { in: inUse }, endedAt: { not: null } } });
    for (const { id } of ended) await this.endLink(id);
    const heard = (): Machine[] => [...this.#machines.values()].filter(({ isHeard }) => isHeard);
    await this.#inTurn(() =>
      noteHeartbeats(
        db,
        heard().map(({ heartbeat }) => heartbeat),
      ),
    );
  }

  #dismiss(isDue: (machine: Machine) => boolean, ending: 'lost' | 'returned'): void {
    for (const [id, machine] of this.#machines) {
      if (!isDue(machine)) continue;
      machine.dismiss(ending);
      this.#machines.delete(id);
    }
  }
}

function idOf(linkId: number, key: string): string {
  return hashToken(`${linkId} ${key}`);
}
