// This small script comes long before the site's own, and starts what a slow phone would then have to wait for.
import { openEarly, pathOfStream } from './leaderboard/stream.ts';

const slug = /^\/c\/([\w-]+)\/?$/.exec(location.pathname)?.[1];
if (slug !== undefined && !document.hidden) openEarly(pathOfStream(slug, 'headline'));

// The first use of Intl loads the locales, which takes a phone a tenth of a second.
Intl.NumberFormat.supportedLocalesOf('en');
