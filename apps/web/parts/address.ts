import { useCallback, useReducer } from 'react';
import { useLocation } from 'react-router';

/**
 * A part of the page's state that lives in its address, so that the link shows the same view.
 * The router is not told of a change, since it would cancel a visit to a page that is still loading.
 */
export function useInAddress(name: string): [string | null, (value: string | null) => void] {
  const { pathname } = useLocation();
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const set = useCallback(
    (value: string | null) => {
      const address = currentAddress();
      // A timer or an answer may come after its page has gone.
      if (address.pathname !== pathname || address.searchParams.get(name) === value) return;
      if (value === null) address.searchParams.delete(name);
      else address.searchParams.set(name, value);
      history.replaceState(history.state, '', isArchive() ? `#${pathname}${address.search}` : address);
      redraw();
    },
    [name, pathname],
  );
  return [currentAddress().searchParams.get(name), set];
}

/** In an archive, the page's address comes after the `#`. */
const isArchive = (): boolean => location.hash.startsWith('#/');

const currentAddress = (): URL =>
  isArchive() ? new URL(location.hash.slice(1), 'http://localhost') : new URL(location.href);
