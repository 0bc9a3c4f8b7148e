// Two computers and the cable between them, as network namespaces. This machine's own network is left as it is.
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { ip } from './programs.ts';

const NOBODY = '02:00:00:00:00:ff';
const run = (words) => execFileSync(ip, words.split(' '));

/** A listening socket stays in the network where it was made, whichever process holds it. */
const RELAY = `process.on('disconnect', process.exit).on('message', (port, door) => {
  door.on('connection', (outer) => stream.pipeline(outer, net.connect(port, '127.0.0.1'), outer, () => {}));
  process.send('ready');
});`;

function makeComputer(number) {
  const name = `joute-test-${randomBytes(6).toString('hex')}`;
  run(`netns add ${name}`);
  onTestFinished(() => void run(`netns delete ${name}`));
  const within = [ip, 'netns', 'exec', name];
  return {
    name,
    address: `192.0.2.${number}`,
    hardware: `02:00:00:00:00:0${number}`,
    /** The words that run a command on it. */
    within,
    /** Gives an address at which the test reaches one of its ports, without the cable. */
    async reach(port) {
      const door = createServer().listen(0, '127.0.0.1');
      await once(door, 'listening');
      const url = `http://127.0.0.1:${door.address().port}`;
      const relay = spawn(ip, [...within.slice(1), process.execPath, '-e', RELAY], {
        stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
      });
      onTestFinished(() => void relay.kill());
      relay.send(Number(port), door);
      await once(relay, 'message');
      door.close();
      return url;
    },
  };
}

/** They last until the end of the test. */
export function makeNetwork() {
  const computers = [makeComputer(1), makeComputer(2)];
  const [one, other] = computers.map(({ name, hardware }) => `cable netns ${name} address ${hardware}`);
  run(`-n ${computers[0].name} link add name ${one} type veth peer name ${other}`);
  for (const { name, address } of computers) {
    run(`-n ${name} address add ${address}/24 dev cable`);
    for (const device of ['lo', 'cable']) run(`-n ${name} link set ${device} up`);
  }
  const sendTo = (hardwareOf) => {
    for (const [{ name }, peer] of [computers, computers.toReversed()])
      run(`-n ${name} neighbour replace ${peer.address} lladdr ${hardwareOf(peer)} dev cable nud permanent`);
  };
  return {
    computers,
    /** Packets still leave, but for a card that nobody has. So requests hang, where a link that is down would fail them. */
    cut: () => sendTo(() => NOBODY),
    mend: () => sendTo(({ hardware }) => hardware),
  };
}
