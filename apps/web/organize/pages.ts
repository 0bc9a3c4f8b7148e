// These pages make one bundle, which only organizers load. Their French comes first, since some words are looked up as they load.
import './french.ts';

export { AuditPage } from './AuditPage.tsx';
export { OrganizeLayout } from './OrganizeLayout.tsx';
export { NewContest } from './settings/NewContest.tsx';
export { SettingsPage } from './settings/SettingsPage.tsx';
export { CardsPage } from './teams/CardsPage.tsx';
export { TeamsPage } from './teams/TeamsPage.tsx';
export { ResultsPage } from './tournaments/ResultsPage.tsx';
export { TournamentsPage } from './tournaments/TournamentsPage.tsx';
export { WorkersPage } from './workers/WorkersPage.tsx';
