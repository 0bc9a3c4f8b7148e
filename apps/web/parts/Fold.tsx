import { type ReactNode, useState } from 'react';

/** A card for what few contests need. Its content is not loaded until it is opened. */
export function Fold({
  title,
  opensAtOnce = false,
  children,
}: {
  title: string;
  opensAtOnce?: boolean;
  children: ReactNode;
}): ReactNode {
  // The browser opens and closes it from then on.
  const [startsOpen] = useState(opensAtOnce);
  const [isLoaded, setLoaded] = useState(opensAtOnce);
  return (
    <details className="card" open={startsOpen} onToggle={() => setLoaded(true)}>
      <summary>{title}</summary>
      {isLoaded && children}
    </details>
  );
}
