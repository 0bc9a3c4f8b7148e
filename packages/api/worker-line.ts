// Machines of every later version print this line from what a server tells them, so its shape must stay.

/** The line that installs a site's kit and joins it. `kit` is a path on that site. */
export function workerLine(origin: string, kit: string, token: string, { isWindows = false } = {}): string {
  // PowerShell prefers npm's .ps1 scripts, which Windows refuses to run by default.
  const npx = isWindows ? 'npx.cmd' : 'npx';
  // An audit would wait for the npm registry, which a lab may not reach.
  return `${npx} --yes --no-audit --ignore-scripts --package="${origin}${kit}" joute worker --token "${origin}/sign-in#${token}"`;
}
