import { QueryClientProvider } from '@tanstack/react-query';
import { type ComponentType, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter, type RouteObject, RouterProvider } from 'react-router';
import { queryClient } from './client/api.ts';
import { Opened } from './contest/Opened.tsx';
import { ContestLayout } from './frame/ContestLayout.tsx';
import { HomePage } from './frame/HomePage.tsx';
import { BrokenPage, NotFoundPage } from './frame/NotFoundPage.tsx';
import { SignInPage } from './frame/SignInPage.tsx';
import { LeaderboardPage } from './leaderboard/LeaderboardPage.tsx';
import '@fontsource-variable/inter/wght.css';
import './styles/base.css';
import './styles/frame.css';
import './styles/parts.css';
import './styles/prose.css';
import './styles/leaderboard.css';
import './styles/bracket.css';
import './styles/match.css';
import './styles/team.css';

// Only the leaderboard comes with the first script, so that it shows soon on a phone.
function page<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, ComponentType>>,
  name: Name,
): RouteObject['lazy'] {
  return { Component: async () => (await load())[name] };
}

const forTeams = (name: keyof typeof import('./frame/team-pages.ts')): RouteObject['lazy'] =>
  page(() => import('./frame/team-pages.ts'), name);
const forOrganizers = (name: keyof typeof import('./organize/pages.ts')): RouteObject['lazy'] =>
  page(() => import('./organize/pages.ts'), name);

const router = createBrowserRouter([
  {
    ErrorBoundary: BrokenPage,
    HydrateFallback: () => null,
    children: [
      { path: '/', Component: HomePage },
      { path: '/sign-in', Component: SignInPage },
      {
        path: '/c/:slug',
        Component: ContestLayout,
        children: [
          {
            Component: Opened,
            children: [
              { index: true, Component: LeaderboardPage },
              { path: 't/:id', Component: LeaderboardPage },
              {
                path: 't/:id/rounds',
                lazy: page(() => import('./leaderboard/RoundsPage.tsx'), 'RoundsPage'),
              },
              { path: 't/:id/:a/:b?', lazy: forTeams('PairingPage') },
              { path: 'm/:id', lazy: forTeams('MatchPage') },
              { path: 'totals', Component: LeaderboardPage },
              { path: 'ladder', Component: LeaderboardPage },
              { path: 'ladder/:a/:b?', lazy: forTeams('LadderPairingPage') },
              { path: 'f/:key', lazy: forTeams('FriendlyPage') },
              {
                path: 'ceremony/:id?',
                lazy: page(() => import('./ceremony/CeremonyPage.tsx'), 'CeremonyPage'),
              },
              { path: 'rules', lazy: page(() => import('./rules/RulesPage.tsx'), 'RulesPage') },
            ],
          },
          {
            path: 'team',
            lazy: forTeams('TeamLayout'),
            children: [
              { index: true, lazy: forTeams('UploadsPage') },
              { path: 'play', lazy: forTeams('PlayPage') },
              { path: 'v/:id', lazy: page(() => import('./team/VersionPage.tsx'), 'VersionPage') },
              { path: 'editor', lazy: page(() => import('./editor/EditorPage.tsx'), 'EditorPage') },
            ],
          },
          {
            path: 'organize',
            lazy: forOrganizers('OrganizeLayout'),
            children: [
              { index: true, lazy: forOrganizers('TournamentsPage') },
              { path: 't/:id', lazy: forOrganizers('ResultsPage') },
              { path: 'teams', lazy: forOrganizers('TeamsPage') },
              { path: 'teams/cards', lazy: forOrganizers('CardsPage') },
              { path: 'settings', lazy: forOrganizers('SettingsPage') },
              { path: 'workers', lazy: forOrganizers('WorkersPage') },
              { path: 'audit', lazy: forOrganizers('AuditPage') },
            ],
          },
        ],
      },
      { path: '*', Component: NotFoundPage },
    ],
  },
]);

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <RouterProvider router={router} />
    </QueryClientProvider>
  </StrictMode>,
);
