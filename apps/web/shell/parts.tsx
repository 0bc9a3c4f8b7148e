import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';

/** Shows what a query brought. Data already here stays on screen through an outage. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (query.error === null) return <p className="loading">Loading…</p>;
  return (
    <div className="empty">
      <Failure error={query.error} />
      <button type="button" onClick={() => query.refetch()}>
        Try again
      </button>
    </div>
  );
}

export function Failure({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <p className="notice bad" role="alert">
        {error.message}
      </p>
    )
  );
}

export type Tone = 'good' | 'bad' | 'busy' | 'gold' | 'plain';

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function When({ time }: { time: string }): ReactNode {
  const format = { weekday: 'short', hour: '2-digit', minute: '2-digit', second: '2-digit' } as const;
  return <time dateTime={time}>{new Date(time).toLocaleString('en-GB', format)}</time>;
}
