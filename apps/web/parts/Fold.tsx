import { type ReactNode, useState } from 'react';

/** A card, or a part of one, for what few contests need. Its content is not loaded until it is opened. */
export function Fold({
  title,
  opensAtOnce = false,
  isCard = true,
  children,
}: {
  title: string;
  opensAtOnce?: boolean;
  isCard?: boolean;
  children: ReactNode;
}): ReactNode {
  // The browser opens and closes it from then on.
  const [startsOpen] = useState(opensAtOnce);
  const [isLoaded, setLoaded] = useState(opensAtOnce);
  return (
    <details className={isCard ? 'card' : undefined} open={startsOpen} onToggle={() => setLoaded(true)}>
      <summary>{title}</summary>
      {isLoaded && children}
    </details>
  );
}
