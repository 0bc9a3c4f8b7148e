import { Fragment, type ReactNode } from 'react';

/** A student with no name is shown by their address. */
export function Names({ members }: { members: readonly { name: string; email?: string }[] }): ReactNode {
  return [...members.entries()].map(([index, { name, email }]) => (
    <Fragment key={index}>
      {index > 0 && ' · '}
      <bdi title={email}>{name || email}</bdi>
    </Fragment>
  ));
}
