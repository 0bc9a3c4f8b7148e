import { useEffect, useState } from 'react';
import type { TournamentView } from '#core/api.ts';
import { API } from '../api.ts';

const RECONNECT_MS = 1000;

export interface Live {
  tournament: TournamentView | null;
  isConnected: boolean;
}

export function useLiveTournament(id: number): Live {
  const [live, setLive] = useState<Live>({ tournament: null, isConnected: true });

  useEffect(() => {
    let source: EventSource | undefined;
    let timer: number | undefined;
    const disconnect = (): void => {
      source?.close();
      clearTimeout(timer);
    };
    const connect = (): void => {
      disconnect();
      // A browser has six connections to a site. Streams in hidden tabs would use them all up.
      if (document.hidden) return;
      source = new EventSource(`${API}/tournaments/${id}/events`);
      source.onmessage = ({ data }) => setLive({ tournament: JSON.parse(data), isConnected: true });
      // An EventSource gives up for good after an error status, so we reconnect ourselves.
      source.onerror = () => {
        disconnect();
        setLive(({ tournament }) => ({ tournament, isConnected: false }));
        timer = window.setTimeout(connect, RECONNECT_MS);
      };
    };
    connect();
    document.addEventListener('visibilitychange', connect);
    return () => {
      disconnect();
      document.removeEventListener('visibilitychange', connect);
    };
  }, [id]);

  return live;
}
