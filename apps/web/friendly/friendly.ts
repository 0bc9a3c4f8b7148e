import type { UseQueryResult } from '@tanstack/react-query';
import type { FriendlySummary, FriendlyView, Side } from '#api/matches.ts';
import { useApi } from '../api.ts';
import { t } from '../language/language.ts';
import type { ListedMatch } from '../match/MatchList.tsx';

/** Polls a friendly until it is over, even on our turn, since a teammate may play from another computer. */
export function useFriendly(key: string | null): UseQueryResult<FriendlyView> {
  return useApi(
    'GET /friendlies/:key',
    { key: key ?? '' },
    {
      enabled: key !== null,
      refetchInterval({ state: { data } }) {
        if (data?.status !== 'waiting' && data?.status !== 'open') return false;
        if (data.place === null) return 3000;
        return data.place > 1 ? 1000 : 200;
      },
    },
  );
}

function nameOf({ kind, name, version }: Side): string {
  if (kind === 'upload') return `${name} v${version}`;
  if (kind === 'house') return name;
  return kind === 'draft' ? t('{name} (draft)', { name }) : t('{name} (by hand)', { name });
}

export function playersOf({ sides }: FriendlySummary): [string, string] {
  return [nameOf(sides[0]), nameOf(sides[1])];
}

export function listFriendly(slug: string, friendly: FriendlySummary): ListedMatch {
  const { key, winner, reason } = friendly;
  return { players: playersOf(friendly), winner, reason, link: `/c/${slug}/f/${key}` };
}
