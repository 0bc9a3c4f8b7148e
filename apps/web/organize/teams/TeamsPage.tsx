import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { TeamWithToken } from '#api/teams.ts';
import { changeContest, request, useAction } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { t } from '../../language/language.ts';
import { AskForText } from '../../parts/AskForText.tsx';
import { Badge, Failure, lastError } from '../../parts/parts.tsx';
import { SecretLink } from '../../team/SecretLink.tsx';
import { useOverview } from '../OrganizeLayout.tsx';
import { Collect } from './Collect.tsx';
import { useForgetErased } from './erased.ts';
import { Roster } from './Roster.tsx';
import { TeamDialog } from './TeamDialog.tsx';
import { TeamTable } from './TeamTable.tsx';

export function TeamsPage(): ReactNode {
  const { slug, registrationOpen } = useContest();
  const { teams } = useOverview();
  const [issued, setIssued] = useState<TeamWithToken | null>(null);
  const [editedId, setEditedId] = useState<number | null>(null);
  const edited = teams.find(({ id }) => id === editedId);
  useForgetErased();
  const toggle = useAction(() => changeContest(slug, { registrationOpen: !registrationOpen }));
  const add = useAction(async (name: string) =>
    setIssued(await request('POST /contests/:slug/teams', { slug, body: { name } })),
  );
  const present = teams.filter(({ withdrawn }) => !withdrawn);
  const missing = present.filter(({ entry }) => entry === null).length;

  return (
    <>
      <div className="columns">
        <Roster />
        <Collect />
      </div>
      <section className="card">
        <div className="heading">
          <h2 className="row">
            {t('{count, plural, one {# team} other {# teams}}', { count: present.length })}
            {missing > 0 && <Badge tone="bad">{t('{count} with no entry', { count: missing })}</Badge>}
          </h2>
          <div className="row">
            <span className="hint">
              {registrationOpen ? t('Registration is open') : t('Registration is closed')}
            </span>
            <button type="button" disabled={toggle.isPending} onClick={() => toggle.mutate()}>
              {registrationOpen ? t('Close registration') : t('Open registration')}
            </button>
            {present.length > 0 && (
              <Link className="button" to="cards">
                {t('Sign-in cards')}
              </Link>
            )}
          </div>
        </div>
        {teams.length > 0 && <TeamTable teams={teams} onEdit={({ id }) => setEditedId(id)} />}
        <AskForText isPrimary label={t('Team name')} verb={t('Add a team')} action={add} />
        <Failure error={lastError(add, toggle)} />
        {issued !== null && (
          <SecretLink key={issued.token} holder={issued}>
            {t('Give this link to the team. It is not shown again.')}
          </SecretLink>
        )}
        {edited && <TeamDialog team={edited} onClose={() => setEditedId(null)} />}
      </section>
    </>
  );
}
