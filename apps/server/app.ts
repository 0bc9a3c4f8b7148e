import compression from 'compression';
import express, { type Express } from 'express';
import helmet from 'helmet';
import { LIMITS } from '#core/limits.ts';
import type { Storage } from '#core/service.ts';
import { storageOf } from '#store/embedded/storage.ts';
import { answerHealth } from '#store/service/health.ts';
import { canJudge, isWorkAbandoned, listWorkers } from '#store/workers.ts';
import { answerError, httpError } from './http/errors.ts';
import type { Platform } from './http/platform.ts';
import { limitAddresses } from './http/rate-limit.ts';
import { mountRoutes } from './http/router.ts';
import { serveSite, styleNonce } from './http/site.ts';
import { observeRequests } from './operations/metrics.ts';
import { HANDLERS } from './routes/index.ts';

export function makeApp(platform: Platform): Express {
  const app = express();
  // It decides `request.ip`: for the rate limits, the audit log and the share of event streams.
  app.set('trust proxy', platform.config.trustedProxies);
  const storage = (): Storage => storageOf(platform.config.dataFolder);
  app.use(
    helmet({
      // A hackathon's site is often plain HTTP on a local network, where these would break it.
      strictTransportSecurity: false,
      crossOriginOpenerPolicy: false,
      originAgentCluster: false,
      contentSecurityPolicy: {
        directives: {
          upgradeInsecureRequests: null,
          fontSrc: ["'self'"],
          // A web worker has the policy of its own script, and the one that checks Python runs WebAssembly.
          scriptSrc: [({ url }) => (url?.startsWith('/assets/') ? "'self' 'wasm-unsafe-eval'" : "'self'")],
          styleSrc: ["'self'", (_request, response) => `'nonce-${styleNonce(response)}'`],
          // Browsers write style attributes of their own while someone types in the editor.
          styleSrcAttr: ["'unsafe-inline'"],
        },
      },
    }),
  );

  const hasSandbox = async (): Promise<boolean> => {
    // A joined machine neither stands in for the server's own workers, nor makes it unhealthy.
    const present = (await listWorkers(platform.db)).filter(
      ({ isPresent, linkId }) => isPresent && linkId === null,
    );
    return present.length === 0 || present.some(canJudge);
  };
  app.get('/healthz', (_request, response) =>
    answerHealth(response, platform.db, {
      queue: platform.queue.isReachable(),
      storage: storage(),
      hasSandbox,
      isJudging: async () => !(await isWorkAbandoned(platform.db, process.uptime())),
    }),
  );
  // Only what is large and the same for everyone. A compressed answer's length could give a secret away.
  app.use(['/assets', '/api/v1/games', '/api/v1/phrases'], compression());
  app.use('/api', observeRequests(platform.logger), limitAddresses(LIMITS.requestsPerAddressPerMinute));
  app.use('/api/v1', mountRoutes(platform, HANDLERS));
  app.use('/api', () => {
    throw httpError(404, 'not-found.route');
  });
  app.use(serveSite());
  app.use(answerError(platform.logger, storage));
  return app;
}
