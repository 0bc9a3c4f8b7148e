// Python's clocks, which are the strategy's own. Its zone is UTC, so that every worker plays alike.
import type { Calls } from './file-calls.ts';
import { ERRNO } from './file-system.ts';
import type { Heap } from './heap.ts';

const DATE_CLOCK = 0;
const CLOCKS = 4;
const DAY_MS = 86_400_000;

export function timeCalls(heap: Heap): Calls {
  function giveNanoseconds(clock: number, ms: number, address: number): number {
    if (clock < 0 || clock >= CLOCKS) return ERRNO.invalid;
    heap.view.setBigInt64(address, BigInt(Math.round(ms * 1e6)), true);
    return 0;
  }

  /** Fills C's `struct tm`. */
  function split(seconds: bigint, address: number): void {
    const date = new Date(Number(seconds) * 1000);
    const year = date.getUTCFullYear();
    const days = Math.floor((date.getTime() - new Date(0).setUTCFullYear(year)) / DAY_MS);
    const time = [date.getUTCSeconds(), date.getUTCMinutes(), date.getUTCHours()];
    const day = [date.getUTCDate(), date.getUTCMonth(), year - 1900, date.getUTCDay(), days];
    // The last two say that there is no summer time, and no offset.
    heap.words.set([...time, ...day, 0, 0], address / 4);
  }

  function join(address: number): bigint {
    const [second, minute, hour, day, month, year] = new Int32Array(heap.bytes.buffer, address, 6);
    const ms = new Date(new Date(0).setUTCFullYear(year + 1900, month, day)).setUTCHours(
      hour,
      minute,
      second,
    );
    if (Number.isNaN(ms)) return -1n;
    split(BigInt(ms / 1000), address);
    return BigInt(ms / 1000);
  }

  return {
    emscripten_date_now: () => Date.now(),
    emscripten_get_now: () => performance.now(),
    clock_time_get: (clock: number, _precision: bigint, address: number) =>
      giveNanoseconds(clock, clock === DATE_CLOCK ? Date.now() : performance.now(), address),
    clock_res_get: (clock: number, address: number) =>
      giveNanoseconds(clock, clock === DATE_CLOCK ? 1 : 0.001, address),
    _gmtime_js: split,
    _localtime_js: split,
    _timegm_js: join,
    _mktime_js: join,
    _tzset_js(offset: number, hasSummer: number, ...names: number[]) {
      heap.words[offset / 4] = heap.words[hasSummer / 4] = 0;
      for (const address of names) heap.write('UTC', () => address);
    },
  };
}
