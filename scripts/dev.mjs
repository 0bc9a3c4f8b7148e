// `npm run dev`: `joute serve` on data of its own, which takes up each saved change.
import { launch } from './launcher/launch.mjs';

await launch(async () => {
  await (await import('./launcher/prepare.mjs')).prepareTools();
  await (await import('./dev/develop.ts')).develop();
});
