import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { InputError, messageOf } from '#core/errors.ts';

/** `flag` is the one that chooses the port. */
export async function listen(
  answer: RequestListener,
  host: string,
  port: number,
  flag: string,
): Promise<Server> {
  const server = createServer(answer);
  try {
    await once(server.listen(port, host), 'listening');
    return server;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') {
      throw new InputError(
        `Port ${port} is already in use. Stop what holds it, or choose another with ${flag}.`,
      );
    }
    throw new InputError(`Cannot listen on ${host}, port ${port}: ${messageOf(error)}`);
  }
}
