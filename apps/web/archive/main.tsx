// The site in an archive. It shows the live site's standings and replays from files on disk, and asks no server.
import '../compatibility/polyfills.ts';
import { QueryClientProvider } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { createHashRouter, Link, Outlet, RouterProvider, ScrollRestoration } from 'react-router';
import { archivedFile, SITE_PATHS, type SiteContest } from '#api/archive-site.ts';
import { queryClient, SESSION } from '../client/api.ts';
import { ContestContext } from '../contest/contest.ts';
import { provideGameCode } from '../contest/game.ts';
import { t } from '../language/language.ts';
import { LanguageButton } from '../parts/LanguageButton.tsx';
import { MatchPage, PairingPage, RoundsPage, TotalsPage, TournamentPage } from './pages.tsx';
import '../styles/base.css';
import '../styles/frame.css';
import '../styles/parts.css';
import '../styles/leaderboard.css';
import '../styles/bracket.css';
import '../styles/match.css';

function Layout({ site }: { site: SiteContest }): ReactNode {
  return (
    <ContestContext value={site.contest}>
      <title>{site.contest.name}</title>
      <header className="masthead">
        <Link to="/" className="brand">
          <bdi>{site.contest.name}</bdi>
        </Link>
        <div className="who">
          <LanguageButton />
        </div>
      </header>
      <main>
        <Outlet context={site} />
      </main>
      <ScrollRestoration getKey={({ pathname }) => pathname} />
    </ContestContext>
  );
}

function start(site: SiteContest): ReactNode {
  queryClient.setQueryDefaults([SESSION], { enabled: false });
  provideGameCode((_id, name, version) => {
    const code = site.code[Number(version)];
    if (code === undefined)
      throw new Error(t('The archive was made without this game, so it has no replays.'));
    return `data:text/javascript;charset=utf-8,${encodeURIComponent(code[name])}`;
  });
  const children = [
    { path: '/', Component: TournamentPage },
    { path: 't/:id', Component: TournamentPage },
    { path: 'totals', Component: TotalsPage },
    { path: 't/:id/rounds', Component: RoundsPage },
    { path: 't/:id/:a/:b?', Component: PairingPage },
    { path: 't/:id/m/:match', Component: MatchPage },
    { path: '*', Component: TournamentPage },
  ];
  return (
    <QueryClientProvider client={queryClient}>
      <RouterProvider router={createHashRouter([{ element: <Layout site={site} />, children }])} />
    </QueryClientProvider>
  );
}

// The page runs this file before its own script. It cannot if it was opened from inside the zip.
const archived = archivedFile<SiteContest>(SITE_PATHS.contest);
createRoot(document.getElementById('root') as HTMLElement).render(
  archived ? (
    start(archived)
  ) : (
    <h1 className="empty">{t('Unzip the whole archive first, and then open this page again')}</h1>
  ),
);
