import {
  canCutNetwork,
  canCutPower,
  canMount,
  chromium,
  hasServers,
  nginx,
  openssl,
  pgbouncer,
} from './programs.ts';

export default function announce() {
  console.log(
    hasServers
      ? 'Testing on the embedded parts, and on PostgreSQL and Redis servers started for the purpose.'
      : 'Testing on the embedded parts only: PostgreSQL and Redis were not both found.',
  );
  console.log(
    chromium ? 'Testing the site in Chromium.' : 'Skipping the browser tests: Chromium was not found.',
  );
  if (!pgbouncer) console.log('Skipping the tests of poolers: PgBouncer was not found.');
  if (!nginx) console.log('Skipping the tests of a proxy: nginx was not found.');
  if (!openssl) console.log('Skipping the tests of encrypted connections: OpenSSL was not found.');
  // No package can give this right, so JOUTE_TEST_EVERYTHING does not ask for it.
  if (!canMount) console.log('Skipping the tests of a full disk: a small one cannot be mounted here.');
  if (!canCutPower) console.log('Skipping the tests of a power cut: a disk image cannot be mounted here.');
  if (!canCutNetwork)
    console.log('Skipping the test of a cut network: `ip netns` is missing or not allowed here.');
  if (process.env.JOUTE_TEST_EVERYTHING && !(hasServers && chromium && pgbouncer && nginx && openssl)) {
    throw new Error('JOUTE_TEST_EVERYTHING is set, so no test may be skipped.');
  }
}
