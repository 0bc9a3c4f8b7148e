import type { ReactNode } from 'react';
import type { GameView } from '#core/api.ts';
import { LIMITS } from '#core/limits.ts';
import { useContest } from '../shell/ContestLayout.tsx';

export function Limits({ game }: { game: GameView }): ReactNode {
  const { moveMs, maxTurns, matchesPerPairing, search, rules } = useContest().settings;
  const shown = (value: unknown): string =>
    typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value);
  return (
    <>
      <Facts
        title="This contest"
        rows={[
          ['A decision', `${moveMs} ms of CPU`],
          ['Turns in a match', maxTurns],
          ['Matches in a pairing', matchesPerPairing],
          ['joute/search may be imported', shown(search)],
          ...game.settings.map(({ name, label }): Row => [label, shown(rules[name])]),
        ]}
      />
      <Facts
        title="Limits"
        rows={[
          ['File size', `${LIMITS.fileBytes / 2 ** 20} MB`],
          ['Compiling', `${LIMITS.compileMs / 1000} s of CPU`],
          ['Loading the file', `${LIMITS.loadMs / 1000} s of CPU`],
          ['Memory', `${LIMITS.heapMb} MB`],
          ['Log of a decision', `${LIMITS.logBytes / 1024} KB`],
          ['Uploads by a team', `${LIMITS.uploadsPerTeamPerMinute} a minute`],
          ['Uploads waiting for a check', LIMITS.waitingChecksPerTeam],
          ['Team name', `${LIMITS.nameLength} characters`],
          ['Teams', LIMITS.teamsPerContest],
          ['Sign-ups from one address', `${LIMITS.signUpsPerAddressPerMinute} a minute`],
          [
            'Requests from one address',
            `${LIMITS.requestsPerAddressPerMinute.toLocaleString('en')} a minute`,
          ],
          ['Open leaderboards', LIMITS.eventStreams.toLocaleString('en')],
        ]}
      />
    </>
  );
}

type Row = [label: string, value: string | number];

function Facts({ title, rows }: { title: string; rows: Row[] }): ReactNode {
  return (
    <section className="card">
      <h2>{title}</h2>
      <dl className="facts">
        {rows.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
