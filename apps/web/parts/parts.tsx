import type { UseQueryResult } from '@tanstack/react-query';
import type { FormEvent, ReactNode } from 'react';
import { t } from '../language/language.ts';

/** Shows what a query brought. Data already here stays on screen through an outage. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (query.error === null) return <p className="loading">{t('Loading…')}</p>;
  return (
    <div className="empty">
      <Failure error={query.error} />
      <TryAgain error={query.error} onClick={() => query.refetch()} />
    </div>
  );
}

/** It is offered only where it can work: after a download that broke, or an answer that may change. */
export function TryAgain({
  error,
  onClick,
}: {
  error: Error & { mayWorkLater?: boolean };
  onClick(): void;
}): ReactNode {
  if (!(error.mayWorkLater ?? error instanceof TypeError)) return null;
  return (
    <button type="button" onClick={onClick}>
      {t('Try again')}
    </button>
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

/** Of several actions, the error of the last one that was tried. An older error is no longer news. */
export function lastError(...actions: { error: Error | null; submittedAt: number }[]): Error | null {
  return actions.reduce((last, each) => (each.submittedAt > last.submittedAt ? each : last)).error;
}

export function Card({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="card">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export type Tone = 'good' | 'bad' | 'busy' | 'gold' | 'plain';

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export type Fact = [label: string, value: ReactNode];

export function Facts({ rows }: { rows: Fact[] }): ReactNode {
  return (
    <dl className="facts">
      {rows.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A box that scrolls sideways, for content that may be wider than the screen. */
export function Scroll({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="scroll" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

/** Makes a handler for `onSubmit`. React's own form actions would empty the form, even after an error. */
export function submitTo(act: (form: FormData) => void): (event: FormEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    act(new FormData(event.currentTarget));
  };
}
