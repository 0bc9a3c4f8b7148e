import type { ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router';
import { useContest } from './contest.ts';

/** A match or a tournament opens under its own contest, whichever one the link names. */
export function InContest({ slug, children }: { slug: string; children: ReactNode }): ReactNode {
  const { pathname, search } = useLocation();
  if (slug === useContest().slug) return children;
  return <Navigate to={pathname.replace(/^\/c\/[^/]+/, `/c/${slug}`) + search} replace />;
}
