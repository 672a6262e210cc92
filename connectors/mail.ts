import { createTransport } from 'nodemailer';
import { isLoopback } from '../domain/sources/connections.ts';
import { type Channel, NotSent } from './channel.ts';
import { ConnectorFailure } from './failure.ts';
import type { AccessToken } from './oauth.ts';

interface SmtpError {
  code?: string;
  command?: string;
  responseCode?: number;
  response?: string;
}

/** RFC 3463 and 7505. The rest of 5.1.x is about the sender (7 and 8), or may be (0). */
const ABOUT_THE_RECIPIENT = ['5.1.1', '5.1.2', '5.1.3', '5.1.4', '5.1.6', '5.1.10'];

/** Servers often judge the sender only at RCPT TO. The operator mends that, or a password, and then all is sent. */
function notSent({ code, command, responseCode, response = '' }: SmtpError): NotSent {
  if (!responseCode) return new NotSent(`The mail server cannot be reached (${code}).`);
  const status = /^\d{3}[ -](\d\.\d+\.\d+)/.exec(response)?.[1] ?? '';
  return new NotSent(
    `The mail server answered ${`${responseCode} ${status}`.trim()} to ${command}.`,
    command === 'RCPT TO' && ABOUT_THE_RECIPIENT.includes(status),
  );
}

/**
 * `url` is smtp://user:password@host:587 or smtps://…. With a token, the user signs in by XOAUTH2.
 * A password or token crosses a network only under TLS.
 */
export function mailChannel(url: string, from: string, token?: AccessToken): Channel {
  const address = new URL(url);
  const [secure, local] = [address.protocol === 'smtps:', isLoopback(address)];
  const [user, pass] = [decodeURIComponent(address.username), decodeURIComponent(address.password)];
  const server = {
    host: address.hostname.replace(/^\[|\]$/g, ''),
    port: Number(address.port) || (secure ? 465 : 587),
    secure,
    requireTLS: Boolean(user) && !local,
    ignoreTLS: local,
    connectionTimeout: 15_000,
    socketTimeout: 30_000,
  };
  return {
    async send({ id, to, subject, notices }) {
      try {
        const auth = token ? { type: 'OAuth2' as const, user, accessToken: await token.get() } : { user, pass };
        await createTransport({ ...server, auth: user ? auth : undefined }).sendMail({
          from,
          to: { name: to.name, address: to.email },
          subject,
          text: notices.map((notice) => [notice.text, notice.link].filter(Boolean).join('\n')).join('\n\n'),
          headers: { 'Auto-Submitted': 'auto-generated' },
          messageId: `<${id}@closebook>`,
        });
      } catch (error) {
        if ((error as SmtpError).code === 'EAUTH') token?.forget();
        throw error instanceof ConnectorFailure ? new NotSent(`${error.message}.`) : notSent(error as SmtpError);
      }
    },
  };
}
