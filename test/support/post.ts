// Local stand-ins for a mail server and a webhook's receiver.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';

const USUAL_REPLIES = { 451: '451 4.3.0 Not now', 550: '550 5.1.1 User unknown' };

/** `refuse` maps a recipient to the replies that its next mails get: a whole line, or only a code. */
export async function startMailServer(refuse = {}) {
  const mails = [];
  const server = new SMTPServer({
    authOptional: true,
    allowInsecureAuth: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    authMethods: ['PLAIN', 'LOGIN', 'XOAUTH2'],
    onAuth: ({ username, password, accessToken }, _session, done) =>
      done(null, password === 'mail p@ssword' || accessToken === 'mail-token' ? { user: username } : {}),
    onRcptTo({ address }, _session, done) {
      const reply = refuse[address]?.shift();
      const line = USUAL_REPLIES[reply] ?? reply;
      done(line && Object.assign(new Error(line.slice(4)), { responseCode: Number(line.slice(0, 3)) }));
    },
    async onData(stream, { envelope, user }, done) {
      mails.push({
        to: envelope.rcptTo.map(({ address }) => address).join(),
        user,
        text: (await text(stream)).replaceAll('=\r\n', ''),
      });
      done();
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    mails,
    url: `smtp://closebook:${encodeURIComponent('mail p@ssword')}@127.0.0.1:${server.server.address().port}`,
    stop: () => server.close(),
  };
}

/** It answers its first requests with these statuses, and then 204. */
export async function startReceiver(statuses = []) {
  const posts = [];
  const server = createServer(async (request, response) => {
    const status = statuses.shift() ?? 204;
    posts.push({ status, headers: request.headers, body: await text(request) });
    response.writeHead(status).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    posts,
    url: `http://127.0.0.1:${server.address().port}/hook`,
    stop: () => server.close().closeAllConnections(),
  };
}
