import { useSession } from './session.ts';

interface SiteAddress {
  readonly address: string;
  /** No other computer can reach it. */
  readonly isLocal: boolean;
  signInLink(token: string): string;
}

/** The address to give to teams. */
export function useSiteAddress(): SiteAddress {
  const address = useSession().data?.publicUrl ?? location.origin;
  return {
    address,
    isLocal: /(^|\.)localhost$|^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(address).hostname),
    signInLink: (token) => `${address}/sign-in#${token}`,
  };
}
