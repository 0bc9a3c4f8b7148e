// These pages make one bundle, which is loaded when someone opens a match or their team's page.
export { FriendlyPage } from '../replay/FriendlyPage.tsx';
export { MatchPage } from '../replay/MatchPage.tsx';
export { LadderPairingPage, PairingPage } from '../replay/PairingPage.tsx';
export { PlayPage } from '../team/PlayPage.tsx';
export { TeamLayout } from '../team/TeamLayout.tsx';
export { UploadsPage } from '../team/UploadsPage.tsx';
