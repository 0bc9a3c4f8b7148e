import { existsSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HARMLESS, OTHERS } from './calls.ts';
import { makeFilter } from './filter.ts';

const CALLS = { ...HARMLESS, ...OTHERS };
const PID = 0x1234;
const I386 = 0x4000_0003;
const ACTIONS = new Map([
  [0x7fff_0000, 'allowed'],
  [0x8000_0000, 'killed'],
]);

/** Runs a filter as Linux does, so that both architectures' are tested on either. */
function run(filter, architecture, call, values) {
  const program = Buffer.from(filter.replaceAll('PID', '34120000'), 'hex');
  const fields = [call, architecture, 0, 0, ...values.flatMap((value) => [value, 0])];
  let held = 0;
  for (let at = 0; ; at += 8) {
    const [code, operand] = [program.readUInt16LE(at), program.readUInt32LE(at + 4)];
    if (code === 0x06) {
      const error = Object.keys(constants.errno).find((name) => 0x5_0000 + constants.errno[name] === operand);
      return error ?? ACTIONS.get(operand);
    }
    if (code === 0x20) held = fields[operand / 4] ?? 0;
    else if (code === 0x54) held &= operand;
    else at += 8 * program[at + ({ 21: held === operand, 53: held >= operand }[code] ? 2 : 3)];
  }
}

describe.each([
  ['x64', 0, 0xc000_003e, '/usr/include/x86_64-linux-gnu/asm/unistd_64.h'],
  ['arm64', 1, 0xc000_00b7, '/usr/include/asm-generic/unistd.h'],
])('on %s', (name, column, architecture, header) => {
  const filter = makeFilter(name);
  const outcome = (call, ...values) => run(filter, architecture, CALLS[call]?.[column] ?? call, values);

  test.runIf(existsSync(header))("the numbers are those of Linux's header", () => {
    const defined = readFileSync(header, 'utf8').matchAll(/^#define __NR(?:3264)?_(\w+)\s+(\d+)$/gm);
    const numbers = Object.fromEntries(Array.from(defined, ([, call, number]) => [call, Number(number)]));
    numbers.newfstatat ??= numbers.fstatat;
    for (const [call, ours] of Object.entries(CALLS)) expect(ours[column], call).toBe(numbers[call] ?? null);
  });

  test('a call that is not listed is fatal, or is said not to exist if it is recent', () => {
    const listed = Object.values(CALLS).map((numbers) => numbers[column]);
    for (let call = 0; call < 600; call++)
      if (!listed.includes(call)) expect(outcome(call)).toBe(call < 424 ? 'killed' : 'ENOSYS');
    // The x32 form of `read`.
    expect(outcome(0x4000_0000)).toBe('ENOSYS');
    expect(run(filter, I386, HARMLESS.read[column], [])).toBe('killed');
  });

  test('a file is opened only to be read', () => {
    fc.assert(
      fc.property(fc.nat(2 ** 23), (flags) => {
        const changes = [1, 2, 0o100, 0o1000].some((flag) => flags & flag);
        expect(outcome('openat', 0, 0, flags)).toBe(changes ? 'EACCES' : 'allowed');
      }),
    );
  });

  test.each([
    ["glibc's thread", 'allowed', 'clone', 0x3d_0f00],
    ["musl's thread", 'allowed', 'clone', 0x7d_0f00],
    ['a fork', 'EPERM', 'clone', 0x120_0011],
    ['a thread with its own network', 'EPERM', 'clone', 0x403d_0f00],
    ['abort()', 'allowed', 'tgkill', PID],
    ["a signal to another's thread", 'EPERM', 'tgkill', PID + 1],
    ['a signal to everyone', 'EPERM', 'kill', 0xffff_ffff],
    ['F_SETOWN', 'EINVAL', 'fcntl', 0, 8],
    ['FIOSETOWN', 'ENOTTY', 'ioctl', 0, 0x8901],
    ['PR_SET_PDEATHSIG', 'EINVAL', 'prctl', 1],
    ["another's limits", 'EPERM', 'prlimit64', PID + 1],
  ])('%s: %s', (_, expected, call, ...values) => {
    expect(outcome(call, ...values)).toBe(expected);
  });
});
