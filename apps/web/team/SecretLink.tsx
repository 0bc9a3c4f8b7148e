import type { ReactNode } from 'react';
import { useSiteAddress } from '../client/site-address.ts';
import { rich } from '../language/language.ts';
import { CopyField } from '../parts/CopyField.tsx';

interface Props {
  /** A team or a co-organizer. */
  holder: { name: string; token: string };
  children: ReactNode;
}

export function SecretLink({ holder, children }: Props): ReactNode {
  const link = useSiteAddress().signInLink(holder.token);
  return (
    <div className="notice gold">
      <p>{children}</p>
      <CopyField label={rich('Secret link of {name}', { name: <bdi>{holder.name}</bdi> })} text={link} />
    </div>
  );
}
