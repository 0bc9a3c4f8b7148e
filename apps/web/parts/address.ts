import { useCallback } from 'react';
import { useLocation, useNavigation, useSearchParams } from 'react-router';

/** A part of the page's state that lives in its address, so that the link shows the same view. */
export function useInAddress(name: string): [string | null, (value: string | null) => void] {
  const [params, setParams] = useSearchParams();
  const [here, there] = [useLocation(), useNavigation().location];
  const isLeaving = there !== undefined && there.pathname !== here.pathname;
  const set = useCallback(
    (value: string | null) => {
      // It is read from the address itself, since the router's copy misses a change made in the same moment.
      // In an archive, the router's address comes after the `#`.
      const address = location.hash.startsWith('#/') ? location.hash.slice(1) : location.href;
      const { pathname, searchParams: next } = new URL(address, 'http://localhost');
      // A change would cancel the visit to a page that is still loading, or be written on the page that has just come.
      if (isLeaving || pathname !== here.pathname) return;
      if (next.get(name) === value) return;
      if (value === null) next.delete(name);
      else next.set(name, value);
      setParams(next, { replace: true, preventScrollReset: true });
    },
    [name, setParams, isLeaving, here.pathname],
  );
  return [params.get(name), set];
}
