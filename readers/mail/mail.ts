// A saved mail, whichever program saved it.
export interface Attachment {
  name: string;
  type: string;
  bytes: Buffer;
  /** The message's own text shows it, as it does a logo. */
  embedded: boolean;
}

export interface Mail {
  from: string;
  subject: string;
  /** When it was sent, as an ISO instant. */
  sent: string | undefined;
  text: string;
  attachments: Attachment[];
}

/** A larger picture in the text may be a photograph of a bill. */
const LARGEST_DECORATION = 50_000;
const TRIMMINGS =
  /\.(vcf|ics|p7s|asc|sig)$|^(text\/(x-)?vcard|text\/calendar|application\/(x-)?(pkcs7|pgp)-signature)$/i;

/** Exchange makes such a file of whatever the message says below an attachment. */
const isSignOff = (name: string, bytes: Buffer): boolean =>
  /^ATT\d{5}\.(txt|html?)$/i.test(name) && !/\d/.test(textOfHtml(bytes.toString('latin1')));

/** Logos, signatures, contact cards and appointments, which come with a mail and hold no figures. */
export const isTrimming = ({ name, type, bytes, embedded }: Attachment): boolean =>
  isSignOff(name, bytes) ||
  TRIMMINGS.test(name) ||
  TRIMMINGS.test(type) ||
  (embedded && type.startsWith('image/') && (bytes.length < LARGEST_DECORATION || type === 'image/gif'));

/** For a message that has no plain text. */
export const textOfHtml = (html: string): string =>
  html
    .split(/<\/style>/i)
    .map((part) => part.split(/<style\b/i)[0])
    .join('')
    .replace(/<(br|\/p|\/div|\/tr)\b[^<>]*>/gi, '\n')
    .replace(/<[^<>]*>|&nbsp;|&#160;/g, ' ')
    .replaceAll('&amp;', '&');
