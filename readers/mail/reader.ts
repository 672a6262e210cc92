// A mail is kept as a document that holds no figures. Its attachments are documents of their own.
import { LIMITS } from '../../domain/shared/limits.ts';
import { conversionOf } from '../../domain/shared/units.ts';
import { dayName, listed } from '../../domain/shared/wording.ts';
import { type Content, quoted, type Reader, Unreadable } from '../reader.ts';
import { isEml, readEml } from './eml.ts';
import { type Attachment, isTrimming, type Mail } from './mail.ts';
import { isMsg, readMsg } from './msg.ts';

export const isMail = (content: Content): boolean => isMsg(content) || isEml(content);

const opened = new WeakMap<Buffer, Promise<Mail>>();

/** Its reading and its attachments come from one parse. */
export function mailIn(content: Content): Promise<Mail> {
  const mail = opened.get(content.bytes) ?? (isMsg(content) ? readMsg(content) : readEml(content));
  opened.set(content.bytes, mail);
  return mail;
}

export const documentsIn = ({ attachments }: Mail): Attachment[] => attachments.filter((each) => !isTrimming(each));

const FIGURE_THEN_UNIT = /(?<![\w.,:/-])\d[\d.,']{0,20}[^\S\n]{0,3}(\p{L}{2,12}|m[³3]|L)(?![\p{L}\d])/gu;
/** A label, as in "Litres delivered: 500" or "Usage (kWh) 1,200". */
const UNIT_THEN_FIGURE =
  /(?<![\p{L}\d'’])(?=((\p{L}{3,12}|m[³3])(?![\p{L}\d])[^\d.\n]{0,30}?\s{0,9}\d[\d.,']{0,20}))/gu;

/** The first figure that has a unit of energy or fuel, such as "1,200 kWh". */
function amountIn(text: string): string | undefined {
  const words = text.replace(/\bhttps?:\S+/g, '');
  for (const [whole, unit = ''] of words.matchAll(FIGURE_THEN_UNIT)) if (conversionOf(unit)) return whole;
  // Pounds before a figure are more often money than mass.
  for (const [, whole = '', unit = ''] of words.matchAll(UNIT_THEN_FIGURE))
    if ((conversionOf(unit)?.unit ?? 'kg') !== 'kg') return whole.replace(/\s+/g, ' ');
  return undefined;
}

const namesOf = (attachments: readonly Attachment[]): string =>
  listed(
    attachments.map(({ name }) => name),
    10,
  );

export const mailReader: Reader = {
  id: 'mail@1',
  recognises: isMail,
  async read(content) {
    const mail = await mailIn(content);
    const [documents, trimmings, amount] = [
      documentsIn(mail),
      mail.attachments.filter(isTrimming),
      amountIn(mail.text),
    ];
    if (documents.length > LIMITS.files)
      throw new Unreadable(`The message has more attachments than the limit of ${LIMITS.files}.`);
    if (documents.length === 0 && amount)
      throw new Unreadable(
        `The message has no attachment, but its text gives ${quoted(amount)}. Import the bill or type the figure, then withdraw the message.`,
      );
    const sent = mail.sent ? ` on ${dayName(mail.sent.slice(0, 10))}` : '';
    const notes = [
      `A mail from ${mail.from || 'an unknown sender'}${sent}, kept as evidence.`,
      documents.length > 0 ? `Read separately: ${namesOf(documents)}.` : 'It has no attachment to read.',
      trimmings.length > 0 && `Left out as a logo, signature, card or appointment: ${namesOf(trimmings)}.`,
      amount && `Its own text gives ${quoted(amount)}, which is not counted.`,
    ];
    return { outcome: 'skipped', kind: 'mail', records: [], problems: [{ message: notes.filter(Boolean).join(' ') }] };
  },
};
