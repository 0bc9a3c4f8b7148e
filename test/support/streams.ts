import { once } from 'node:events';
import { get } from 'node:http';

/** Opens an event stream. `text` is all that it has been sent. */
export async function openStream(site, path, { token, ...options } = {}) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const [response] = await once(
    get(`${site.url}/api/v1${path}`, { agent: false, headers, ...options }),
    'response',
  );
  const stream = { status: response.statusCode, text: '', isOpen: true, close: () => response.destroy() };
  response.setEncoding('utf8').on('data', (text) => {
    stream.text += text;
  });
  response.on('error', () => {}).on('close', () => Object.assign(stream, { isOpen: false }));
  return stream;
}
