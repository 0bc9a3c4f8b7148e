// The worker links that were made, and the real machines that have joined with them.
import { joinMachine } from '../support/machines.ts';
import { descendants, isAlive } from '../support/processes.ts';

export class Lab {
  /** Each has its `id` and `token`. One that `isEnded` has the number of `results` that it had then. */
  links = [];
  /** Each is a run of the command, with its `name` and `link`, whether it `isStopped`, and the processes that are `frozen`. */
  machines = [];

  /** Those that nobody has stopped, frozen or shut out. */
  get working() {
    return this.machines.filter(({ isStopped, frozen, link }) => !isStopped && !frozen && !link.isEnded);
  }

  async join(url, link, jobs) {
    const machine = Object.assign(await joinMachine(url, link.token, { jobs }), { link, isInTouch: true });
    machine.child.stdout.on('data', () => Object.assign(machine, { isInTouch: true }));
    machine.child.stderr.on('data', () => Object.assign(machine, { isInTouch: false }));
    this.machines.push(machine);
    return machine;
  }

  freeze(machine) {
    machine.frozen = [machine.child.pid, ...descendants(machine.child.pid)];
    signalAll(machine.frozen, 'SIGSTOP');
  }

  /** The children wake first, since on a computer that wakes no parent finds its child stopped. */
  thaw() {
    for (const machine of this.machines) {
      signalAll(machine.frozen?.toReversed() ?? [], 'SIGCONT');
      machine.frozen = undefined;
    }
  }

  async close() {
    this.thaw();
    await Promise.all(this.machines.map((machine) => machine.stop()));
  }
}

function signalAll(pids, signal) {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch (error) {
      // A strategy's process may just have ended.
      if (isAlive(pid)) throw error;
    }
  }
}
