// A message as it travels (RFC 5322), which is what a mailbox holds and most mail programs save.
import PostalMime from 'postal-mime';
import { type Content, Unreadable } from '../reader.ts';
import { type Mail, textOfHtml } from './mail.ts';

/** A mark of byte order, and the line that some programs put before each message. */
const PRELUDE = /^(\xef\xbb\xbf)?\s*(From \S+ .*\r?\n)?/;

const openingOf = ({ bytes }: Content): string => bytes.toString('latin1', 0, 262_144);

/** A report's preamble may say "From:" too, so it takes a header that only mail has. */
export function isEml(content: Content): boolean {
  const [headers = ''] = openingOf(content)
    .replace(PRELUDE, '')
    .split(/\r?\n\r?\n/, 1);
  return (
    /^[\w-]+:/.test(headers) &&
    /^from:/im.test(headers) &&
    /^(mime-version|message-id|received|return-path|content-type):/im.test(headers)
  );
}

interface Part {
  contentType: { parsed: { value: string; params: { name?: string } } };
  contentDisposition: { parsed: { value: string; params: { filename?: string } } };
}

/** Some programs show a text file below the message. The library would take it for more of the message's own text. */
class Parser extends PostalMime {
  isInlineTextNode({ contentType: { parsed: type }, contentDisposition: { parsed: shown } }: Part): boolean {
    const isFile = shown.value === 'attachment' || shown.params.filename || type.params.name;
    return !isFile && ['text/plain', 'text/html'].includes(type.value);
  }
}

export async function readEml(content: Content): Promise<Mail> {
  const [prelude = '', , separator] = PRELUDE.exec(openingOf(content)) ?? [];
  const bytes = content.bytes.subarray(prelude.length);
  if (separator && /\nFrom \S+ .*\d\d:\d\d.*\r?\n[\w-]+:/.test(bytes.toString('latin1')))
    throw new Unreadable('The file holds several messages. Save each one by itself.');
  const mail = await new Parser({ forceRfc822Attachments: true }).parse(bytes).catch((error) => {
    throw new Unreadable(`The message is damaged (${error.message}).`);
  });
  // The first rows of a table that was cut off would pass for the whole.
  const type = mail.headers.find(({ key }) => key === 'content-type')?.value ?? '';
  const [, quoted, bare] = /^multipart\/.*\bboundary=(?:"([^"]+)"|([^\s;]+))/i.exec(type) ?? [];
  if ((quoted ?? bare) && !bytes.includes(`--${quoted ?? bare}--`))
    throw new Unreadable('The message is cut short. Save it again.');
  return {
    from: mail.from?.address ?? '',
    subject: mail.subject ?? '',
    sent: Date.parse(mail.date ?? '') ? mail.date : undefined,
    text: mail.text ?? textOfHtml(mail.html ?? ''),
    attachments: mail.attachments.map(({ filename, mimeType, content, contentId, related }, index) => ({
      name: filename ?? `attachment ${index + 1}${mimeType === 'message/rfc822' ? '.eml' : ''}`,
      type: mimeType,
      bytes: Buffer.from(content as ArrayBuffer),
      embedded: Boolean(related || (contentId && mail.html?.includes(`cid:${contentId.replace(/^<|>$/g, '')}`))),
    })),
  };
}
