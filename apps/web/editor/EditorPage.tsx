import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useRef } from 'react';
import { useOutletContext } from 'react-router';
import type { TeamView } from '#api/teams.ts';
import { sourceLanguages } from '#core/languages.ts';
import { entryName } from '#core/text/text.ts';
import { ApiError, request, useAction } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import { useGame } from '../contest/game.ts';
import { latestOf, useVersions, type Version } from '../contest/versions.ts';
import { playersOf, useFriendly } from '../friendly/friendly.ts';
import { OpponentAndSeat } from '../friendly/Opponents.tsx';
import { Recent } from '../friendly/Recent.tsx';
import { t } from '../language/language.ts';
import { Versus } from '../match/Result.tsx';
import { useInAddress } from '../parts/address.ts';
import { Card, Failure, Loaded, lastError, submitTo } from '../parts/parts.tsx';
import { Friendly } from '../replay/FriendlyPage.tsx';
import { formOf } from '../team/submitting.ts';
import { Upload } from '../team/Upload.tsx';
import { DraftsAside } from './DraftsAside.tsx';
import type { Draft } from './draft.ts';
import { draftKey } from './draft-storage.ts';
import { useEditing } from './editing.ts';
import { Files } from './Files.tsx';
import { LanguageField } from './LanguageField.tsx';
import { NewerEntry } from './NewerEntry.tsx';
import { OpenFile } from './OpenFile.tsx';
import { pack } from './pack.ts';
import { SubmitButton, useSubmit } from './SubmitButton.tsx';
import { fetchStarter, fetchUpload } from './sources.ts';
import { type StoredDrafts, storedDrafts } from './stored-drafts.ts';

interface Opened {
  readonly stored: StoredDrafts;
  readonly first: Draft;
  /** Why the upload could not be opened. */
  readonly failure?: Error;
}

export function EditorPage(): ReactNode {
  return <Loaded query={useVersions()}>{(versions) => <EditorLoader versions={versions} />}</Loaded>;
}

/** With no draft in this browser, the editor opens on the team's entry, or else its last upload, or else the starter file. */
function EditorLoader({ versions }: { versions: Version[] }): ReactNode {
  const { slug, game, settings } = useContest();
  const team = useOutletContext<TeamView>();
  const key = draftKey(slug, team.id);
  const stem = entryName(team.number);
  const { refetch } = useVersions();
  async function open(): Promise<Opened> {
    const stored = storedDrafts(key);
    await stored.open({ stem, uploads: versions });
    if (stored.kept.drafts !== null) return { stored, first: stored.kept.drafts.draft };
    const starter = (): Promise<Draft> => fetchStarter(game, sourceLanguages(settings)[0], stem, 0);
    // The list may be the one that an earlier page read, before the newest upload.
    const { data: uploads = [] } = await refetch({ cancelRefetch: false, throwOnError: true });
    const entry = uploads.find(({ isEntry }) => isEntry) ?? latestOf(uploads);
    const upload = entry ?? uploads.at(0);
    try {
      return { stored, first: await (upload ? fetchUpload(upload.id, entry?.id ?? 0) : starter()) };
    } catch (error) {
      if (!(error instanceof ApiError) || error.mayWorkLater) throw error;
      return { stored, first: await starter(), failure: error };
    }
  }
  const query = useQuery({
    queryKey: [key],
    queryFn: open,
    staleTime: 'static',
    gcTime: 0,
    structuralSharing: false,
  });
  return (
    <Loaded query={query}>{(opened) => <LoadedEditor {...opened} stem={stem} versions={versions} />}</Loaded>
  );
}

function LoadedEditor({
  stored,
  first,
  failure,
  stem,
  versions,
}: Opened & { stem: string; versions: Version[] }): ReactNode {
  const { slug, settings } = useContest();
  const editing = useEditing(stored, first, versions);
  const [shownTry, showTry] = useInAddress('try');
  const [shownUpload, showUpload] = useInAddress('upload');

  const outcome = useRef<HTMLDivElement>(null);
  function show(write: typeof showTry, id: string): void {
    // On a narrow screen the outcome is out of sight.
    if (matchMedia('(max-width: 59.99rem)').matches) outcome.current?.scrollIntoView();
    // The last try's turn, view and advice go with it.
    write(id, 'alone');
  }

  const attempt = useAction(async (form: FormData) => {
    const query = { house: String(form.get('opponent') ?? ''), seat: Number(form.get('seat')) };
    const body = formOf(await pack(editing.latest()));
    const { key } = await request('POST /contests/:slug/tries', { slug, query, body });
    show(showTry, key);
  });
  const submit = useSubmit(editing, versions, (id) => show(showUpload, String(id)));

  const tried = useFriendly(shownTry);
  const hasOpponents = !useGame().isPending;
  // A team whose uploads were all rejected reads why beside the code.
  const rejected = latestOf(versions) || shownTry !== null ? undefined : versions.at(0);
  const submitted = versions.find(({ id }) => String(id) === shownUpload) ?? rejected;

  return (
    <div className="columns desk">
      <section className="card">
        <form className="field" onSubmit={submitTo(attempt.mutate)}>
          <OpponentAndSeat settings={settings} withUploads={false} />
          <button
            type="submit"
            disabled={
              !hasOpponents || attempt.isPending || tried.isLoading || tried.data?.status === 'waiting'
            }
          >
            {t('Try')}
          </button>
          <SubmitButton submit={submit} />
        </form>
        <Failure error={lastError(attempt, submit)} />
        {editing.draft === first && <Failure error={failure ?? null} />}
        {editing.unseen && !submit.isPending && <NewerEntry upload={editing.unseen} editing={editing} />}
        {!editing.isSaved && (
          <p className="notice bad">
            {t('This browser has no room to keep your draft. Submit it, or copy it elsewhere.')}
          </p>
        )}
        {editing.hasLostFiles && (
          <p className="notice bad" role="alert">
            {t(
              'This browser has lost some files of your drafts, which are now empty. Open a version to get them back.',
            )}
          </p>
        )}
        <LanguageField editing={editing} stem={stem} />
        <Files editing={editing} />
        <div className="heading">
          <p className="hint">
            {t(
              'Your draft is saved in this browser. Press Ctrl-Space for suggestions. To leave the editor with the keyboard, press Escape, then Tab.',
            )}
          </p>
          <OpenFile versions={versions} editing={editing} stem={stem} />
        </div>
        <DraftsAside editing={editing} />
      </section>
      <div className="outcome" ref={outcome}>
        {submitted && (
          <section className="card" aria-live="polite">
            <Upload upload={submitted} versions={versions} showsPractice />
          </section>
        )}
        {shownTry !== null ? (
          <Loaded query={tried}>
            {(friendly) => (
              <>
                <h2>
                  <Versus players={playersOf(friendly)} />
                </h2>
                <Friendly key={friendly.key} friendly={friendly} />
              </>
            )}
          </Loaded>
        ) : (
          <Card title={t('Your tries')}>
            <p>
              {t(
                '“Try” plays one match and submits nothing. “Submit” sends your draft. If it passes the check, it becomes your entry: the strategy that plays for you.',
              )}
            </p>
            <Recent purpose="try" />
          </Card>
        )}
      </div>
    </div>
  );
}
