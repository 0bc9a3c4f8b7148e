import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { pathOf } from '#api/client.ts';
import type { TeamState } from '#api/organizing.ts';
import type { Answer } from '#api/routes.ts';
import type { SubmissionView } from '#api/submissions.ts';
import { useApi } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { When } from '../../contest/When.tsx';
import { t, translateText } from '../../language/language.ts';
import { DisqualifiedBadge } from '../../leaderboard/labels.tsx';
import { Badge, Failure } from '../../parts/parts.tsx';
import { Table } from '../../parts/Table.tsx';
import { Names } from '../../team/Names.tsx';
import { VerdictBadge } from '../../team/VerdictBadge.tsx';
import { Warnings } from '../../team/Warnings.tsx';
import { SelectedTeams } from './SelectedTeams.tsx';

type Flags = Answer<'GET /contests/:slug/lookalikes'>;

/** Teams that need the teacher's help are sorted first. */
const urgency = ({ withdrawn, entry }: TeamState): number => (withdrawn ? 2 : entry === null ? 0 : 1);

export function TeamTable({
  teams,
  onEdit,
}: {
  teams: TeamState[];
  onEdit(team: TeamState): void;
}): ReactNode {
  const { slug } = useContest();
  const query = useApi(
    'GET /contests/:slug/lookalikes',
    { slug },
    {
      queryKey: ['lookalikes', slug, teams.map(({ entry }) => entry?.id)],
      placeholderData: keepPreviousData,
    },
  );
  const flags = query.data ?? { lookalikes: [], forbiddenSearch: [], forbiddenLanguage: [] };
  const [selected, select] = useState<number[]>([]);
  return (
    <>
      <SelectedTeams teams={teams} selected={selected} onSelect={select} />
      <Table
        label={t('Teams')}
        rows={teams.toSorted((a, b) => urgency(a) - urgency(b))}
        columns={{
          [t('No.')]: ({ id, number, name }) => (
            <label className="boolean selector">
              <input
                type="checkbox"
                aria-label={t('Select {name}', { name })}
                checked={selected.includes(id)}
                onChange={({ target }) =>
                  select(target.checked ? [...selected, id] : selected.filter((each) => each !== id))
                }
              />
              {number}
            </label>
          ),
          [t('Team')]: ({ name, members }) => (
            <div>
              <strong>
                <bdi>{name}</bdi>
              </strong>
              {members.length > 0 && (
                <div className="hint">
                  <Names members={members} />
                </div>
              )}
            </div>
          ),
          [t('State')]: (team) => <Standing team={team} />,
          [t('Entry')]: (team) => <Entry team={team} flags={flags} />,
          [t('Latest upload')]: ({ latest }) => latest && <LatestUpload upload={latest} />,
          [t('Uploads')]: ({ uploads }) => uploads,
          [t('Action')]: (team) => (
            <button type="button" className="small" onClick={() => onEdit(team)}>
              {t('Change')}
            </button>
          ),
        }}
      />
      <Failure error={query.error} />
      {flags.lookalikes.length > 0 && (
        <p className="hint">
          {t(
            'The likeness ignores names, layout and comments. It does not prove copying, because simple strategies are naturally alike.',
          )}
        </p>
      )}
    </>
  );
}

function Standing({ team: { withdrawn, confirmed, disqualified } }: { team: TeamState }): ReactNode {
  const { confirmsTeams } = useContest();
  if (disqualified !== null) return <DisqualifiedBadge />;
  if (withdrawn) return <Badge tone="plain">{t('Withdrawn')}</Badge>;
  if (confirmsTeams && !confirmed) return <Badge tone="gold">{t('Unconfirmed')}</Badge>;
  return <Badge tone="good">{t('Takes part')}</Badge>;
}

function Entry({ team: { id, entry, withdrawn }, flags }: { team: TeamState; flags: Flags }): ReactNode {
  if (withdrawn) return null;
  if (entry === null) return <Badge tone="bad">{t('No entry')}</Badge>;
  const lookalikes = flags.lookalikes.filter(({ teamId }) => teamId === id);
  return (
    <span className="row">
      <a href={pathOf('GET /submissions/:id/source', { id: entry.id })}>{entry.fileName}</a>
      {flags.forbiddenSearch.includes(id) && (
        <Badge tone="bad">{t('Imports joute/search, which is now off')}</Badge>
      )}
      {flags.forbiddenLanguage.includes(id) && <Badge tone="bad">{t('Its language is now off')}</Badge>}
      {lookalikes.map(({ kind, name, likeness }) => (
        <Badge key={kind + name} tone="gold">
          {t(
            '{likeness, number, percent} like {kind, select, starter {the starter file} house {the house’s {name}} sample {the sample {name}} other {team {name}}}',
            { kind, name, likeness },
          )}
        </Badge>
      ))}
    </span>
  );
}

export function LatestUpload({ upload }: { upload: SubmissionView }): ReactNode {
  return (
    <details>
      <summary>
        <VerdictBadge submission={upload} /> <When time={upload.receivedAt} />
      </summary>
      <pre>{translateText(upload.message, upload.said) || t('Waiting for its check.')}</pre>
      <Warnings upload={upload} />
    </details>
  );
}
