// `Ann Example_12_assignsubmission_file/bot.ts`, or without folders `Ann Example_12_assignsubmission_file_bot.ts`.
// A group's hand-in is `Otters_3_…`. Older versions repeat it for each member, as `Otters-Ann Example_12_…`.
import type { Platform, Signature } from './platform.ts';

/** It is the same in every language. */
const MARK = /_assignsubmission_[a-z\d]+(?:_|$|\.zip$)/;
/** A participant's number in this one assignment, or a group's. It is never a user's id. The default group has none. */
const NUMBER = /_\d+_?$/;

function sign(name: string): Signature | undefined {
  const mark = MARK.exec(name);
  if (mark === null) return undefined;
  const account = name.slice(0, mark.index);
  return {
    author: { account, name: account.replace(NUMBER, ''), separator: '-' },
    own: name.slice(mark.index + mark[0].length),
  };
}

export const moodle: Platform = { read: ({ items }) => items.map(({ name }) => sign(name)) };
