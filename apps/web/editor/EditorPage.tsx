import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useRef, useState } from 'react';
import { useOutletContext, useSearchParams } from 'react-router';
import type { TeamView } from '#api/teams.ts';
import { isZipName, LANGUAGES, sourceLanguages } from '#core/languages.ts';
import { entryName } from '#core/text/text.ts';
import { formWith, request, useAction } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import { useGame } from '../contest/game.ts';
import { fetchSource } from '../contest/source.ts';
import { useVersions, type Version } from '../contest/versions.ts';
import { playersOf, useFriendly } from '../friendly/friendly.ts';
import { OpponentAndSeat } from '../friendly/Opponents.tsx';
import { Recent } from '../friendly/Recent.tsx';
import { t } from '../language/language.ts';
import { Versus } from '../match/Result.tsx';
import { Card, Failure, Loaded, lastError, submitTo } from '../parts/parts.tsx';
import { Friendly } from '../replay/FriendlyPage.tsx';
import { useSubmitting } from '../team/submitting.ts';
import { Upload } from '../team/Upload.tsx';
import { CodeEditor } from './CodeEditor.tsx';
import { DraftsAside } from './DraftsAside.tsx';
import { type Source, useDraft } from './draft.ts';
import { LanguageField } from './LanguageField.tsx';
import { NewerEntry } from './NewerEntry.tsx';
import { OpenFile } from './OpenFile.tsx';
import { draftKey } from './stored-drafts.ts';

export function EditorPage(): ReactNode {
  return <Loaded query={useVersions()}>{(versions) => <EditorLoader versions={versions} />}</Loaded>;
}

/** With no draft in this browser, the editor opens on the team's entry. It cannot hold a zip, and then opens on the starter file. */
function EditorLoader({ versions }: { versions: Version[] }): ReactNode {
  const { game, settings } = useContest();
  const [entry] = useState(versions.find(({ isEntry, fileName }) => isEntry && !isZipName(fileName)));
  const source = entry?.id ?? { game, writtenIn: sourceLanguages(settings)[0] };
  const query = useQuery({
    queryKey: ['source', source],
    queryFn: () => fetchSource(source),
    staleTime: 'static',
  });
  return (
    <Loaded query={query}>
      {(code) => <LoadedEditor initial={{ ...code, basedOn: entry?.id ?? 0 }} versions={versions} />}
    </Loaded>
  );
}

function LoadedEditor({ initial, versions }: { initial: Source; versions: Version[] }): ReactNode {
  const { slug, game, settings } = useContest();
  const team = useOutletContext<TeamView>();
  const draft = useDraft(draftKey(slug, team.id), initial, versions);
  const submitting = useSubmitting();
  const [params, setParams] = useSearchParams();
  const file = (): FormData =>
    formWith('file', [new File([draft.text], entryName(team.number) + LANGUAGES[draft.writtenIn].extension)]);

  const outcome = useRef<HTMLDivElement>(null);
  function show(shown: Record<string, string>): void {
    // On a narrow screen the outcome is out of sight. This goes first, since the router keeps the scroll.
    if (matchMedia('(max-width: 59.99rem)').matches) outcome.current?.scrollIntoView();
    setParams(shown, { replace: true, preventScrollReset: true });
  }

  const attempt = useAction(async (form: FormData) => {
    const query = { house: String(form.get('opponent') ?? ''), seat: Number(form.get('seat')) };
    const { key } = await request('POST /contests/:slug/tries', { slug, query, body: file() });
    show({ try: key });
  });
  const submit = useAction(async () => {
    const { id } = await submitting.submit(file());
    draft.noteSubmitted(id, draft.text);
    show({ upload: String(id) });
  });

  const tried = useFriendly(params.get('try'));
  const hasOpponents = !useGame().isPending;
  const submitted = versions.find(({ id }) => String(id) === params.get('upload'));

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
          <button
            type="button"
            className="primary"
            disabled={!submitting.isOpen || submit.isPending}
            onClick={() => submit.mutate()}
          >
            {t('Submit')}
          </button>
        </form>
        <Failure error={lastError(attempt, submit)} />
        {draft.unseen && !submit.isPending && <NewerEntry upload={draft.unseen} draft={draft} />}
        {!draft.isSaved && (
          <p className="notice bad">
            {t('This browser has no room to keep your draft. Submit it, or copy it elsewhere.')}
          </p>
        )}
        <LanguageField draft={draft} />
        <CodeEditor
          game={game}
          writtenIn={draft.writtenIn}
          replacement={draft.replacement}
          onType={draft.keep}
        />
        <div className="heading">
          <p className="hint">
            {t(
              'Your draft is saved in this browser. Press Ctrl-Space for suggestions. To leave the editor with the keyboard, press Escape, then Tab.',
            )}
          </p>
          <OpenFile versions={versions} draft={draft} />
        </div>
        <DraftsAside draft={draft} />
      </section>
      <div className="outcome" ref={outcome}>
        {submitted && (
          <section className="card" aria-live="polite">
            <Upload upload={submitted} versions={versions} showsPractice />
          </section>
        )}
        {params.has('try') ? (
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
