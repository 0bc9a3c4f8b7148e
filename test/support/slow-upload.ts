import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';

/** An upload whose request has reached the server, and whose body ends only at `finish`. */
export async function beginUpload(site, { slug, token }, source) {
  const sending = request(`${site.url}/api/v1/contests/${slug}/submissions`, {
    method: 'POST',
    headers: {
      Authorization: `Bearer ${token}`,
      'Content-Type': 'multipart/form-data; boundary=cut',
      Expect: '100-continue',
    },
  });
  const answer = once(sending, 'response').then(async ([response]) => ({
    status: response.statusCode,
    body: await json(response),
  }));
  await once(sending, 'continue');
  sending.write(
    `--cut\r\nContent-Disposition: form-data; name="file"; filename="IATeam01.ts"\r\n\r\n${source}`,
  );
  return {
    finish() {
      sending.end('\r\n--cut--\r\n');
      return answer;
    },
  };
}
