// A disk's image holds only what has reached the disk. So a copy of it, made while it is mounted, is a power cut.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratch } from './scratch.ts';

function mount(image) {
  const folder = `${image}.mounted`;
  mkdirSync(folder);
  // Left alone, ext4 would write its journal every five seconds, and hide a missing sync.
  execFileSync('mount', ['-t', 'ext4', '-o', 'loop,commit=600,noauto_da_alloc', image, folder]);
  return { folder, unmount: () => execFileSync('umount', ['--lazy', folder]) };
}

/** An empty ext4 disk of the test's own. */
export function mountDisk() {
  const image = join(scratch(), 'disk');
  writeFileSync(image, '');
  truncateSync(image, 2 ** 30);
  execFileSync('mkfs.ext4', ['-q', '-E', 'lazy_itable_init=0', image]);
  const { folder, unmount } = mount(image);
  onTestFinished(unmount);
  const device = basename(String(execFileSync('findmnt', ['-n', '-o', 'SOURCE', folder])).trim());
  const activity = () => readFileSync(`/sys/block/${device}/stat`, 'utf8');
  let cuts = 0;

  return {
    folder,
    /** Stop whatever writes first. It gives a function that lends the disk as it would be found afterwards. */
    cut() {
      const copy = `${image}-${++cuts}`;
      // A copy takes time, and is of one moment only if the kernel wrote nothing meanwhile.
      for (let before; before !== activity(); ) {
        before = activity();
        execFileSync('cp', ['--sparse=always', image, copy]);
      }
      return async (inspect) => {
        const after = mount(copy);
        try {
          await inspect(after.folder);
        } finally {
          after.unmount();
          rmSync(copy);
        }
      };
    },
  };
}
