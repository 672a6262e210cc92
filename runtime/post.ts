import type { Post } from '../activities/context.ts';
import { AccessToken } from '../connectors/oauth.ts';
import { Service } from '../connectors/service.ts';
import { webhookChannel } from '../connectors/webhook.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { neededSetting, publicUrl, secureUrlSetting, setting, urlSetting } from './settings.ts';

const TOKEN_URL = 'CLOSEBOOK_SMTP_OAUTH_TOKEN_URL';
const CLIENT_SECRET = 'CLOSEBOOK_SMTP_OAUTH_CLIENT_SECRET';

function mailToken(smtp: string): AccessToken | undefined {
  const tokenUrl = secureUrlSetting(TOKEN_URL);
  if (!tokenUrl) return undefined;
  if (!new URL(smtp).username)
    throw new Refusal('invalid', 'With OAuth, CLOSEBOOK_SMTP_URL names the mailbox: smtp://name%40example.com@host.');
  neededSetting(CLIENT_SECRET, TOKEN_URL);
  const login = new Service("The mail server's sign-in", { env: process.env, signal: new AbortController().signal });
  return new AccessToken(login, {
    tokenUrl,
    client: neededSetting('CLOSEBOOK_SMTP_OAUTH_CLIENT_ID', TOKEN_URL),
    secret: CLIENT_SECRET,
    scope: setting('CLOSEBOOK_SMTP_OAUTH_SCOPE') ?? 'https://outlook.office365.com/.default',
  });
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
      neededSetting('CLOSEBOOK_SMTP_FROM', 'CLOSEBOOK_SMTP_URL'),
      mailToken(smtp),
    );
  if (hook) channels.webhook = webhookChannel(hook, neededSetting('CLOSEBOOK_WEBHOOK_SECRET', 'CLOSEBOOK_WEBHOOK_URL'));
  return { channels, gatherSeconds, publicUrl: publicUrl() };
}
