import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter, RouterProvider } from 'react-router';
import { queryClient } from './api.ts';
import { LeaderboardPage } from './leaderboard/LeaderboardPage.tsx';
import { MatchPage } from './match/MatchPage.tsx';
import { PairingPage } from './match/PairingPage.tsx';
import { OrganizePage } from './organize/OrganizePage.tsx';
import { ContestLayout } from './shell/ContestLayout.tsx';
import { HomePage } from './shell/HomePage.tsx';
import { BrokenPage, NotFoundPage } from './shell/NotFoundPage.tsx';
import { SignInPage } from './shell/SignInPage.tsx';
import { TeamPage } from './team/TeamPage.tsx';
import '@fontsource-variable/inter/wght.css';
import './styles/base.css';
import './styles/parts.css';
import './styles/leaderboard.css';
import './styles/match.css';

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
          { index: true, Component: LeaderboardPage },
          { path: 't/:id', Component: LeaderboardPage },
          { path: 't/:id/:a/:b', Component: PairingPage },
          { path: 'm/:id', Component: MatchPage },
          { path: 'team', Component: TeamPage },
          { path: 'organize', Component: OrganizePage },
          {
            path: 'rules',
            lazy: async () => ({ Component: (await import('./rules/RulesPage.tsx')).RulesPage }),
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
