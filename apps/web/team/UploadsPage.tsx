import { Fragment, type ReactNode } from 'react';
import { Link, useOutletContext } from 'react-router';
import { pathOf } from '#api/client.ts';
import type { TeamView } from '#api/teams.ts';
import { LANGUAGES, sourceLanguages } from '#core/languages.ts';
import { entryName } from '#core/text/text.ts';
import { useContest } from '../contest/contest.ts';
import { useVersions, type Version } from '../contest/versions.ts';
import { language, rich, t } from '../language/language.ts';
import { Card, Loaded } from '../parts/parts.tsx';
import { Kit } from '../rules/Kit.tsx';
import { OwnRanks } from './OwnRanks.tsx';
import { Upload } from './Upload.tsx';
import { UploadForm } from './UploadForm.tsx';

/** Only the newest uploads show their practice here. Older ones show it on their own page. */
const WITH_PRACTICE = 3;

export function UploadsPage(): ReactNode {
  const { slug, game, settings } = useContest();
  const team = useOutletContext<TeamView>();
  return (
    <div className="columns sidebar">
      <div>
        <Card title={t('Upload a strategy')}>
          <UploadForm />
          <p className="hint">
            {rich(
              'New here? Start in the <editor>editor</editor>, or download {starter}, which already plays. Then read the <rules>rules</rules>.',
              {
                editor: (words) => <Link to="editor">{words}</Link>,
                starter: sourceLanguages(settings).map((writtenIn, index) => (
                  <Fragment key={writtenIn}>
                    {index > 0 && ' / '}
                    <a href={pathOf('GET /games/:id/starter', { id: game, query: { language, writtenIn } })}>
                      {entryName(team.number) + LANGUAGES[writtenIn].extension}
                    </a>
                  </Fragment>
                )),
                rules: (words) => <Link to={`/c/${slug}/rules`}>{words}</Link>,
              },
            )}
          </p>
        </Card>
        <OwnRanks team={team} />
      </div>
      <Card title={t('Your uploads')}>
        <Loaded query={useVersions()}>{(versions) => <History versions={versions} />}</Loaded>
      </Card>
      <Kit />
    </div>
  );
}

function History({ versions }: { versions: Version[] }): ReactNode {
  if (versions.length === 0)
    return <p className="hint">{t('None yet. Your newest accepted upload will be your entry.')}</p>;
  const entry = versions.find(({ isEntry }) => isEntry);
  const recent = versions.filter(({ status }) => status === 'accepted').slice(0, WITH_PRACTICE);
  return (
    <>
      {versions[0].status === 'rejected' && (
        <p className="notice">
          {entry === undefined
            ? t('You have no entry yet: no upload has been accepted.')
            : t('Version {version} is still your entry.', { version: entry.version })}
        </p>
      )}
      <ol className="history" aria-live="polite">
        {versions.map((version) => (
          <li key={version.id}>
            <Upload upload={version} versions={versions} showsPractice={recent.includes(version)} />
          </li>
        ))}
      </ol>
    </>
  );
}
