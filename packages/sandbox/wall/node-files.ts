import { readProc } from '../supervision/proc.ts';

/** The launcher skips those that a machine lacks. */
const OF_THE_SYSTEM = [
  '/dev/null',
  '/etc/ld.so.cache',
  '/etc/ld.so.preload',
  '/etc/localtime',
  // Debian's Node keeps some of its own modules here.
  '/usr/share/nodejs',
  // Where its stack ends, and for the watchdog, how much memory it holds.
  '/proc/self/maps',
  '/proc/self/stat',
  '/proc/self/statm',
  // V8 and malloc tune themselves by these.
  '/proc/cpuinfo',
  '/proc/meminfo',
  '/proc/sys/vm/overcommit_memory',
  '/sys/devices/system/cpu/online',
];

/** A line of /proc/PID/maps that names a shared library. The path may hold spaces. */
const LIBRARY = /^(?:\S+ +){5}(\/.*\.so(?:\.[\w.]+)?)(?: \(deleted\))?$/gm;

/** What Node must read to run. A child is the same program as this process, so it needs the same libraries. */
export function filesOfNode(): string[] {
  const maps = readProc('self/maps') ?? '';
  const libraries = Array.from(maps.matchAll(LIBRARY), ([, path]) => path);
  // An upgrade of the system may replace libz.so.1.2, but the link libz.so.1 then leads to the new one.
  const links = libraries.map((path) => path.replace(/(\.so\.\d+)\.[^/]+$/, '$1'));
  return [...new Set([process.execPath, ...libraries, ...links, ...OF_THE_SYSTEM])];
}
