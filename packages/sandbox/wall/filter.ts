// The seccomp filter: a small program that Linux runs at each of a child's system calls, to allow or refuse it.
import { constants } from 'node:os';
import { ARCHITECTURES, type Architecture, HARMLESS, type Numbers, OTHERS } from './calls.ts';

/** Stands for the child's process id, which only the launcher knows. */
const OWN_PID = -1;

interface Rule {
  /** The call is allowed if this argument, or the bits of it in `mask`, is one of `values`. */
  readonly only?: { readonly argument: number; readonly mask?: number; readonly values: readonly number[] };
  readonly error: keyof typeof constants.errno;
}

/** O_ACCMODE, O_CREAT and O_TRUNC. Before Linux 6.2, Landlock would let a file that may be read be emptied. */
const WRITING = 0o1103;
const CLONE_THREAD = 0x1_0000;
const NEW_NAMESPACES = 0x7e02_0000;
const TO_ITSELF: Rule = { only: { argument: 0, values: [OWN_PID] }, error: 'EPERM' };

/** These fail with an error, since Node and its libraries either do without them or never ask. */
const RULES: Record<Exclude<keyof typeof OTHERS, 'seccomp'>, Rule> = {
  open: { only: { argument: 1, mask: WRITING, values: [0] }, error: 'EACCES' },
  openat: { only: { argument: 2, mask: WRITING, values: [0] }, error: 'EACCES' },
  clone: {
    only: { argument: 0, mask: CLONE_THREAD | NEW_NAMESPACES, values: [CLONE_THREAD] },
    error: 'EPERM',
  },
  fork: { error: 'EPERM' },
  vfork: { error: 'EPERM' },
  kill: TO_ITSELF,
  tkill: TO_ITSELF,
  tgkill: TO_ITSELF,
  // Copying a descriptor, and its flags. F_SETOWN, like some of ioctl's requests, would signal another process.
  fcntl: { only: { argument: 1, values: [0, 1, 2, 3, 4, 1030] }, error: 'EINVAL' },
  // FIONBIO.
  ioctl: { only: { argument: 1, values: [0x5421] }, error: 'ENOTTY' },
  // A thread's name. PR_SET_PDEATHSIG would let the child outlive the referee.
  prctl: { only: { argument: 0, values: [15, 16] }, error: 'EINVAL' },
  prlimit64: { only: { argument: 0, values: [0] }, error: 'EPERM' },
  socket: { error: 'EACCES' },
  socketpair: { error: 'EACCES' },
  memfd_create: { error: 'ENOSYS' },
  setpriority: { error: 'EPERM' },
  sched_setaffinity: { error: 'EPERM' },
  sched_setscheduler: { error: 'EPERM' },
};

/** The calls from here on, such as clone3 and io_uring's, came after Linux 5.0. A library that misses one uses an older. */
const FIRST_RECENT_CALL = 424;
/** From linux/audit.h. A process can also call by another architecture's numbers, such as i386's. */
const AUDIT_ARCH: Record<Architecture, number> = { x64: 0xc000_003e, arm64: 0xc000_00b7 };
/** The offsets in `struct seccomp_data`. An argument's low half is first, and the rules need no more. */
const FIELD = { call: 0, architecture: 4, arguments: 16 };

/** As in `struct sock_filter`: the operation, how many to skip if true and if false, and the operand. */
type Instruction = readonly [number, number, number, number];

const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const keepBits = (mask: number): Instruction => [0x54, 0, 0, mask];
const ifEqual = (value: number, then: Instruction[]): Instruction[] => [
  [0x15, 0, then.length, value],
  ...then,
];
const ifAtLeast = (value: number, then: Instruction[]): Instruction[] => [
  [0x35, 0, then.length, value],
  ...then,
];
const unlessEqual = (value: number, then: Instruction[]): Instruction[] => [
  [0x15, then.length, 0, value],
  ...then,
];
const failWith = (error: Rule['error']): Instruction => [0x06, 0, 0, 0x5_0000 | constants.errno[error]];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff_0000];
const KILL: Instruction = [0x06, 0, 0, 0x8000_0000];

/** In the form that the launcher takes. */
export function makeFilter(architecture: Architecture): string {
  const onCall = (numbers: Numbers, then: Instruction[]): Instruction[] => {
    const call = numbers[ARCHITECTURES.indexOf(architecture)];
    return call === null ? [] : ifEqual(call, then);
  };
  const program = [
    load(FIELD.architecture),
    ...unlessEqual(AUDIT_ARCH[architecture], [KILL]),
    load(FIELD.call),
    ...Object.values(HARMLESS).flatMap((numbers) => onCall(numbers, [ALLOW])),
    ...Object.entries(RULES).flatMap(([name, rule]) =>
      onCall(OTHERS[name as keyof typeof RULES], follow(rule)),
    ),
    ...ifAtLeast(FIRST_RECENT_CALL, [failWith('ENOSYS')]),
    // An error that V8 does not expect could pass for a strategy's crash or lack of memory. Death by SIGSYS cannot.
    KILL,
  ];
  return program.map(encode).join('');
}

function follow({ only, error }: Rule): Instruction[] {
  if (only === undefined) return [failWith(error)];
  return [
    load(FIELD.arguments + 8 * only.argument),
    ...(only.mask === undefined ? [] : [keepBits(only.mask)]),
    ...only.values.flatMap((value) => ifEqual(value, [ALLOW])),
    failWith(error),
  ];
}

function encode([code, ifTrue, ifFalse, operand]: Instruction): string {
  const bytes = Buffer.from([code, 0, ifTrue, ifFalse, 0, 0, 0, 0]);
  if (operand === OWN_PID) return `${bytes.toString('hex', 0, 4)}PID`;
  bytes.writeUInt32LE(operand, 4);
  return bytes.toString('hex');
}
