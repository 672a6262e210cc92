import { createTransport } from 'nodemailer';
import { type Channel, Undelivered } from './channel.ts';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** `url` is smtp://user:password@host:587 or smtps://…. A password crosses a network only under TLS. */
export function mailChannel(url: string, from: string): Channel {
  const { protocol, hostname, port, username, password } = new URL(url);
  const [secure, local] = [protocol === 'smtps:', LOOPBACK.includes(hostname)];
  const transport = createTransport({
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port) || (secure ? 465 : 587),
    secure,
    requireTLS: Boolean(username) && !local,
    ignoreTLS: local,
    auth: username ? { user: decodeURIComponent(username), pass: decodeURIComponent(password) } : undefined,
    connectionTimeout: 15_000,
    socketTimeout: 30_000,
  });
  return {
    async send({ id, to, subject, notices }) {
      const text = notices.map((notice) => [notice.text, notice.link].filter(Boolean).join('\n')).join('\n\n');
      const headers = { 'Auto-Submitted': 'auto-generated' };
      try {
        await transport.sendMail({
          from,
          to: { name: to.name, address: to.email },
          subject,
          text,
          headers,
          messageId: `<${id}@closebook>`,
        });
      } catch (error) {
        const { code, command, responseCode = 0 } = error as { code?: string; command?: string; responseCode?: number };
        // Only an unknown recipient is final. A wrong password or sender is mended by the operator, and then all is sent.
        const final = command === 'RCPT TO' && [550, 551, 553].includes(responseCode);
        throw new Undelivered(
          `The mail server ${responseCode ? `answered ${responseCode} to ${command}` : `cannot be reached (${code})`}.`,
          final,
        );
      }
    },
  };
}
