import { createHmac } from 'node:crypto';
import { type Channel, NotSent } from './channel.ts';

/** Marks a key that is written in base64. */
const PREFIX = 'whsec_';

/** Posts each message as Standard Webhooks describes. The signature covers the id and the time too, so a receiver can refuse a replay. */
export function webhookChannel(url: string, secret: string): Channel {
  const key = secret.startsWith(PREFIX) ? Buffer.from(secret.slice(PREFIX.length), 'base64') : secret;
  return {
    async send(message) {
      const [body, timestamp] = [JSON.stringify(message), String(Math.floor(Date.now() / 1000))];
      const signature = createHmac('sha256', key).update(`${message.id}.${timestamp}.${body}`).digest('base64');
      const headers = {
        'content-type': 'application/json',
        'webhook-id': message.id,
        'webhook-timestamp': timestamp,
        'webhook-signature': `v1,${signature}`,
      };
      // The address may itself be a secret, so no message repeats it.
      const response = await fetch(url, {
        method: 'POST',
        body,
        headers,
        redirect: 'manual',
        signal: AbortSignal.timeout(15_000),
      }).catch((error) => {
        throw new NotSent(`The webhook cannot be reached (${error.cause?.code ?? error.name}).`);
      });
      await response.body?.cancel();
      if (!response.ok) throw new NotSent(`The webhook answered ${response.status}.`, response.status === 410);
    },
  };
}
