import type { Post } from '../activities/context.ts';
import { webhookChannel } from '../connectors/webhook.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { publicUrl, setting, urlSetting } from './settings.ts';

function needed(name: string, beside: string): string {
  const value = setting(name);
  if (!value) throw new Refusal('invalid', `${beside} needs ${name} as well.`);
  return value;
}

/** The channels that the operator has set up. */
export async function openPost(): Promise<Post> {
  const smtp = urlSetting('CLOSEBOOK_SMTP_URL', ['smtp', 'smtps']);
  const hook = urlSetting('CLOSEBOOK_WEBHOOK_URL', ['http', 'https']);
  const gatherSeconds = Number(setting('CLOSEBOOK_DIGEST_SECONDS') ?? 300);
  if (!(gatherSeconds >= 0)) throw new Refusal('invalid', 'CLOSEBOOK_DIGEST_SECONDS must be a number of seconds.');
  const channels: Post['channels'] = {};
  if (smtp)
    channels.mail = (await import('../connectors/mail.ts')).mailChannel(
      smtp,
      needed('CLOSEBOOK_SMTP_FROM', 'CLOSEBOOK_SMTP_URL'),
    );
  if (hook) channels.webhook = webhookChannel(hook, needed('CLOSEBOOK_WEBHOOK_SECRET', 'CLOSEBOOK_WEBHOOK_URL'));
  return { channels, gatherSeconds, publicUrl: publicUrl() };
}
