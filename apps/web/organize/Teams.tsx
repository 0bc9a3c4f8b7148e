import { type ReactNode, useState } from 'react';
import type { TeamWithToken } from '#core/api.ts';
import type { TeamState } from '#core/organizer-api.ts';
import { plural } from '#core/text.ts';
import { API, request, useAction } from '../api.ts';
import { Confirm } from '../shell/Confirm.tsx';
import { useContest } from '../shell/ContestLayout.tsx';
import { Badge, Failure, When } from '../shell/parts.tsx';
import { SecretLink } from '../shell/SecretLink.tsx';
import { NewTeamForm } from '../team/NewTeamForm.tsx';
import { VerdictBadge } from '../team/VerdictBadge.tsx';

export function Teams({ teams }: { teams: TeamState[] }): ReactNode {
  const { slug, registrationOpen } = useContest();
  const [issued, setIssued] = useState<TeamWithToken | null>(null);
  const [toReissue, setToReissue] = useState<TeamState | null>(null);
  const toggle = useAction(() =>
    request('PATCH', `/contests/${slug}`, { registrationOpen: !registrationOpen }),
  );
  const add = useAction(async (name: string) =>
    setIssued(await request('POST', `/contests/${slug}/teams`, { name })),
  );
  const reissue = useAction(async (id: number) => setIssued(await request('POST', `/teams/${id}/token`)));
  const missing = teams.filter(({ entry }) => entry === null).length;

  return (
    <section className="card">
      <div className="heading">
        <h2 className="row">
          {plural(teams.length, 'team')} {missing > 0 && <Badge tone="bad">{missing} with no entry</Badge>}
        </h2>
        <div className="row">
          <span className="hint">Registration is {registrationOpen ? 'open' : 'closed'}.</span>
          <button type="button" disabled={toggle.isPending} onClick={() => toggle.mutate()}>
            {registrationOpen ? 'Close registration' : 'Open registration'}
          </button>
        </div>
      </div>
      {teams.length === 0 ? (
        <p className="hint">Teams sign up by themselves under "My team". You can also add them here.</p>
      ) : (
        <div className="scroll">
          <table className="stacks" aria-label="Teams">
            <thead>
              <tr>
                <th scope="col">No.</th>
                <th scope="col">Team</th>
                <th scope="col">Entry</th>
                <th scope="col">Latest upload</th>
                <th scope="col" className="number">
                  Uploads
                </th>
                <td />
              </tr>
            </thead>
            <tbody>
              {teams.map((team) => (
                <TeamRow key={team.id} team={team} onReissue={() => setToReissue(team)} />
              ))}
            </tbody>
          </table>
        </div>
      )}
      <NewTeamForm verb="Add a team" action={add} />
      <Failure error={add.error ?? reissue.error ?? toggle.error} />
      {issued !== null && (
        <SecretLink key={issued.token} team={issued}>
          Give this link to the team. It is not shown again.
        </SecretLink>
      )}
      {toReissue !== null && (
        <Confirm
          title={`A new link for ${toReissue.name}?`}
          verb="Make a new link"
          onConfirm={() => reissue.mutate(toReissue.id)}
          onClose={() => setToReissue(null)}
        >
          <p>The old link stops working, and the team is signed out everywhere.</p>
        </Confirm>
      )}
    </section>
  );
}

function TeamRow({ team, onReissue }: { team: TeamState; onReissue(): void }): ReactNode {
  const { number, name, entry, latest, uploads } = team;
  return (
    <tr>
      <td>{number}</td>
      <th scope="row">
        <bdi>{name}</bdi>
      </th>
      <td>
        {entry === null ? (
          <Badge tone="bad">No entry</Badge>
        ) : (
          <a href={`${API}/submissions/${entry.id}/source`}>{entry.fileName}</a>
        )}
      </td>
      <td>
        {latest !== null && (
          <details>
            <summary>
              <VerdictBadge submission={latest} /> <When time={latest.receivedAt} />
            </summary>
            <pre>{latest.message || 'Waiting for its check.'}</pre>
          </details>
        )}
      </td>
      <td className="number">{uploads}</td>
      <td className="number">
        <button type="button" className="small" onClick={onReissue}>
          New link
        </button>
      </td>
    </tr>
  );
}
