import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useContest } from '../contest/contest.ts';
import { useVersions, type Version } from '../contest/versions.ts';
import { listFriendly } from '../friendly/friendly.ts';
import { t } from '../language/language.ts';
import { MatchList } from '../match/MatchList.tsx';
import { useInAddress } from '../parts/address.ts';
import { Card, Loaded } from '../parts/parts.tsx';
import { type Option, Select } from '../parts/Select.tsx';
import { Diff } from './Diff.tsx';
import { ExercisesOfUpload } from './exercises/Exercises.tsx';
import { KeepButton } from './exercises/KeepButton.tsx';
import { usePractice } from './Practice.tsx';
import { Report } from './report/Report.tsx';
import { Upload } from './Upload.tsx';

export function VersionPage(): ReactNode {
  const { id } = useParams();
  return (
    <Loaded query={useVersions()}>
      {(versions) => {
        const upload = versions.find((each) => String(each.id) === id);
        if (upload === undefined) return <h2 className="empty">{t('Your team has no such upload')}</h2>;
        return <Details upload={upload} versions={versions} />;
      }}
    </Loaded>
  );
}

function Details({ upload, versions }: { upload: Version; versions: Version[] }): ReactNode {
  const { slug } = useContest();
  const [chosen, choose] = useInAddress('against');
  const others = versions.filter((each) => each !== upload);
  const base = others.find(({ id, status }) =>
    chosen === null ? id < upload.id && status === 'accepted' : String(id) === chosen,
  );
  const matches = usePractice(upload).data?.matches ?? [];
  return (
    <>
      {upload.status === 'accepted' && (
        <Card title={t('Report on version {version}', { version: upload.version })}>
          <Report id={upload.id} actionFor={(mistake) => <KeepButton id={upload.id} mistake={mistake} />} />
        </Card>
      )}
      {upload.status === 'accepted' && <ExercisesOfUpload id={upload.id} />}
      <section className="card">
        <Upload upload={upload} versions={versions} showsPractice isUnderReport />
      </section>
      <div className="columns">
        <Card title={base === undefined ? t('Its source') : t('What changed')}>
          {others.length > 0 && (
            <div className="field">
              <Select
                label={t('Compared with')}
                value={base?.id ?? 'nothing'}
                options={[
                  ...others.map(({ id, version }): Option => [id, t('Version {version}', { version })]),
                  ['nothing', t('Nothing: show the whole file')],
                ]}
                onChange={choose}
              />
            </div>
          )}
          <Diff from={base?.id} to={upload.id} />
        </Card>
        {matches.length > 0 && (
          <Card title={t('Its practice matches')}>
            <MatchList matches={matches.map((each) => listFriendly(slug, each))} />
          </Card>
        )}
      </div>
    </>
  );
}
