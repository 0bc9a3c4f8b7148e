import { Fragment, type ReactNode } from 'react';
import type { Member } from '#api/teams.ts';

/** A student with no name is shown by their address, or else by an id. */
export function Names({ members }: { members: readonly Partial<Member>[] }): ReactNode {
  return [...members.entries()].map(([index, { name, email, ids = [] }]) => (
    <Fragment key={index}>
      {index > 0 && ' · '}
      <bdi title={[email, ...ids].filter(Boolean).join(', ')}>{name || email || ids[0]}</bdi>
    </Fragment>
  ));
}
