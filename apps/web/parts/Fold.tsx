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
  const [isOpen, setOpen] = useState(opensAtOnce);
  const [isLoaded, setLoaded] = useState(opensAtOnce);
  const follow = (open: boolean): void => {
    setOpen(open);
    if (open) setLoaded(true);
  };
  return (
    <details className="card" open={isOpen} onToggle={({ currentTarget }) => follow(currentTarget.open)}>
      <summary>{title}</summary>
      {isLoaded && children}
    </details>
  );
}
