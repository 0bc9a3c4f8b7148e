// These pages make one bundle, which is loaded when someone opens a match or their team's page.
export { FriendlyPage } from '../friendly/FriendlyPage.tsx';
export { MatchPage } from '../match/MatchPage.tsx';
export { LadderPairingPage, PairingPage } from '../match/PairingPage.tsx';
export { PlayPage } from './PlayPage.tsx';
export { TeamLayout } from './TeamLayout.tsx';
export { UploadsPage } from './UploadsPage.tsx';
