import { patch } from 'jsondiffpatch';
import { useEffect, useState } from 'react';
import { pathOf } from '#api/client.ts';
import type { LeaderboardEvents } from '#api/live.ts';
import { checkSession, queryClient } from '../client/api.ts';
import { EVENTS, openStream, pathOfStream } from './stream.ts';

const RECONNECT_MS = 1000;

export interface Live extends Partial<LeaderboardEvents> {
  isConnected: boolean;
}

/** Whether this part of an address could be a tournament's id. The stream refuses any other. */
export function isId(text: string): boolean {
  return /^[1-9]\d{0,8}$/.test(text);
}

/** One stream brings the whole leaderboard, and the server reads it once for all who watch. */
export function useLive(slug: string, show: string, close?: '1'): Live {
  const [live, setLive] = useState<Live>({ isConnected: true });

  useEffect(() => {
    let source: EventSource | undefined;
    let timer: number | undefined;
    const contestKey = [pathOf('GET /contests/:slug', { slug })];
    const disconnect = (): void => {
      source?.close();
      clearTimeout(timer);
    };
    const connect = (): void => {
      disconnect();
      // A browser has six connections to a site. Streams in hidden tabs would use them all up.
      if (document.hidden) return;
      source = openStream(pathOfStream(slug, show, close));
      for (const name of EVENTS) {
        let last: unknown;
        const take = (body: unknown): void => {
          last = body;
          setLive((before) => ({ ...before, [name]: body, isConnected: true }));
          // A stream has the public's view, which an organizer's page must not take before the opening.
          if (name === 'contest' && (body as LeaderboardEvents['contest']).game !== null)
            queryClient.setQueryData(contestKey, body);
        };
        source.addEventListener(name, ({ data }) => take(JSON.parse(data)));
        source.addEventListener(`${name}-change`, ({ data }) =>
          take(patch(structuredClone(last), JSON.parse(data))),
        );
      }
      // An EventSource gives up for good after an error status, so we reconnect ourselves.
      source.onerror = () => {
        disconnect();
        checkSession();
        // It does not tell the status either, and the contest may have been deleted.
        void queryClient.invalidateQueries({ queryKey: contestKey }, { cancelRefetch: false });
        setLive((before) => ({ ...before, isConnected: false }));
        timer = window.setTimeout(connect, RECONNECT_MS);
      };
    };
    connect();
    document.addEventListener('visibilitychange', connect);
    return () => {
      disconnect();
      document.removeEventListener('visibilitychange', connect);
    };
  }, [slug, show, close]);

  return live;
}
