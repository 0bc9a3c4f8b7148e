import { useCallback } from 'react';
import { useLocation, useNavigation, useSearchParams } from 'react-router';

/** A part of the page's state that lives in its address, so that the link shows the same view. */
export function useInAddress(name: string): [string | null, (value: string | null) => void] {
  const [params, setParams] = useSearchParams();
  const [here, there] = [useLocation(), useNavigation().location];
  const isLeaving = there !== undefined && there.pathname !== here.pathname;
  const set = useCallback(
    (value: string | null) => {
      // A change of address would cancel the visit to a page that is still loading.
      if (isLeaving) return;
      // It is read from the address itself, since the router's copy misses a change made in the same moment.
      // In an archive, the router's address comes after the `#`.
      const next = new URLSearchParams(location.hash.split('?')[1] ?? location.search);
      if (next.get(name) === value) return;
      if (value === null) next.delete(name);
      else next.set(name, value);
      setParams(next, { replace: true, preventScrollReset: true });
    },
    [name, setParams, isLeaving],
  );
  return [params.get(name), set];
}
