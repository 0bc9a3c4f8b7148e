import type { machineRoutes } from '#api/machines.ts';
import { LIMITS } from '#core/limits.ts';
import { judgeEdition } from '#sandbox/edition.ts';
import { workerKitPath } from '../games/worker-kit.ts';
import { type Call, type Handlers, keyIn } from '../http/call.ts';
import { found, httpError } from '../http/errors.ts';
import type { Assignment } from '../judging/assignment.ts';
import type { Machine } from '../judging/machine.ts';

const linkOf = ({ caller }: Call): number => Number(caller.workerLinkId);

function assignmentIn(call: Call): { machine: Machine; assignment: Assignment } {
  return found(call.lab.find(linkOf(call), keyIn(call)), 'not-found.assignment');
}

export const machineHandlers: Handlers<typeof machineRoutes> = {
  async 'POST /machines/:key/beats'(call) {
    const answer = await call.lab.hear(linkOf(call), call.params.key, call.body);
    if (answer === 'closed') throw httpError(503, 'server-error');
    if (answer === 'full') throw httpError(409, 'server-full.machines', { count: LIMITS.joinedMachines });
    return { edition: judgeEdition(), kit: workerKitPath(), ...answer };
  },

  async 'DELETE /machines/:key'(call) {
    await call.lab.leave(linkOf(call), call.params.key);
    return {};
  },

  'GET /assignments/:key/rules': async (call) => ({ script: assignmentIn(call).assignment.game.script }),

  async 'GET /assignments/:key/seats/:seat'(call) {
    const seat = assignmentIn(call).assignment.seats.find((_, index) => String(index) === call.params.seat);
    const { code, map, scriptMaps, entries, importsSearch, fileName, language, files } = found(
      seat,
      'not-found.assignment',
    ).strategy;
    return {
      ...{ code, map, scriptMaps, entries, importsSearch, fileName, language },
      files: Array.from(files, ([path, bytes]) => [path, Buffer.from(bytes).toString('base64')]),
    };
  },

  async 'POST /assignments/:key/result'(call) {
    const { machine, assignment } = assignmentIn(call);
    if (await machine.receive(assignment, call.body)) return {};
    call.logger.warn({ worker: machine.name }, 'refused a record that is not of its match');
    throw httpError(422, 'wrong-record');
  },
};
