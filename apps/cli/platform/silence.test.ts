import { spawn } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { mainThread } from '#sandbox/supervision/proc.ts';
import { isLinux } from '../../../test/support/processes.ts';
import { Silence } from './silence.ts';

/** Follows a real process, on a clock that the test moves. */
async function follow(script, wantsCore) {
  const child = spawn('sh', ['-c', script]);
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect.poll(() => mainThread(child.pid).wantsCore).toBe(wantsCore);
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] });
  onTestFinished(() => void vi.restoreAllMocks().useRealTimers());
  const onTooLong = vi.fn();
  const isGivenUpAfter = (seconds) => {
    vi.advanceTimersByTime(seconds * 1000);
    return onTooLong.mock.calls.length > 0;
  };
  return { silence: new Silence(child.pid, onTooLong), isGivenUpAfter };
}

test.runIf(isLinux)(
  'a frozen process has 30 s from its last pulse, however long this one has slept',
  async () => {
    const { silence, isGivenUpAfter } = await follow('kill -STOP $$', false);
    expect(isGivenUpAfter(29)).toBe(false);
    silence.notePulse(false);
    vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 3_600_000);
    expect([isGivenUpAfter(29), isGivenUpAfter(1)]).toEqual([false, true]);
  },
);

test.runIf(isLinux)('a process that gets almost none of the CPU that it wants has two minutes', async () => {
  const { isGivenUpAfter } = await follow('while :; do :; done', true);
  expect([isGivenUpAfter(119), isGivenUpAfter(1)]).toEqual([false, true]);
});

test.runIf(isLinux)('a process may wait at a breakpoint', async () => {
  const { silence, isGivenUpAfter } = await follow('kill -STOP $$', false);
  silence.notePulse(true);
  expect(isGivenUpAfter(600)).toBe(false);
});
