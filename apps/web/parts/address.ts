import { useCallback, useReducer, useRef } from 'react';
import { type NavigateOptions, useLocation, useNavigate, useNavigation } from 'react-router';

/**
 * A part of the page's state that lives in its address, so that the link shows the same view.
 * The router is not told of a change, since it would cancel a visit to a page that is still loading.
 * A value that is set `alone` clears the other parts.
 */
export function useInAddress(name: string): [string | null, (value: string | null, how?: 'alone') => void] {
  const { pathname } = useLocation();
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const set = useCallback(
    (value: string | null, how?: 'alone') => {
      const address = currentAddress();
      // A timer or an answer may come after its page has gone.
      if (address.pathname !== pathname || address.searchParams.get(name) === value) return;
      if (how === 'alone') address.search = '';
      if (value === null) address.searchParams.delete(name);
      else address.searchParams.set(name, value);
      history.replaceState(history.state, '', isArchive() ? `#${pathname}${address.search}` : address);
      redraw();
    },
    [name, pathname],
  );
  return [currentAddress().searchParams.get(name), set];
}

/** Opens the page that an answer leads to, unless the user has set off for another meanwhile. */
export function useOpenAfterAnswer(): (page: string, options?: NavigateOptions) => Promise<void> {
  const navigate = useNavigate();
  const { pathname } = useLocation();
  const destination = useRef(pathname);
  destination.current = useNavigation().location?.pathname ?? pathname;
  return async (page, options) => {
    if (destination.current === pathname && currentAddress().pathname === pathname)
      await navigate(page, options);
  };
}

/** In an archive, the page's address comes after the `#`. */
const isArchive = (): boolean => location.hash.startsWith('#/');

const currentAddress = (): URL =>
  isArchive() ? new URL(location.hash.slice(1), 'http://localhost') : new URL(location.href);
