import { createHmac } from 'node:crypto';
import { type Channel, Undelivered } from './channel.ts';

/** Posts each digest as JSON. The signature covers the id and the time too, so a receiver can refuse a replay. */
export function webhookChannel(url: string, secret: string): Channel {
  return {
    async send(digest) {
      const [body, timestamp] = [JSON.stringify(digest), String(Math.floor(Date.now() / 1000))];
      const signature = createHmac('sha256', secret).update(`${digest.id}.${timestamp}.${body}`).digest('base64');
      const headers = {
        'content-type': 'application/json',
        'webhook-id': digest.id,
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
        throw new Undelivered(`The webhook cannot be reached (${error.cause?.code ?? error.name}).`);
      });
      await response.body?.cancel();
      if (!response.ok) throw new Undelivered(`The webhook answered ${response.status}.`, response.status === 410);
    },
  };
}
