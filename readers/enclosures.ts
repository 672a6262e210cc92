// The files that came inside another: a zip's members, and a mail's attachments.
import { LIMITS } from '../domain/shared/limits.ts';
import { documentsIn, isMail, mailIn, mailReader } from './mail/reader.ts';
import { Content, Unreadable } from './reader.ts';
import { type Member, unzip } from './zip.ts';

export interface Enclosures {
  members: Member[];
  /** A mail is a document too. A zip is only a wrapping. */
  isDocument: boolean;
}

/** Null for a file that encloses nothing. `depth` is how many others enclose this one. */
export async function enclosuresOf(bytes: Buffer, depth: number): Promise<Enclosures | null> {
  const content = new Content(bytes);
  const isDocument = isMail(content);
  const members = isDocument ? await attachmentsOf(content) : await unzip(bytes);
  if (members?.length && depth >= LIMITS.mailDepth)
    throw new Unreadable(`Mails and zips are nested deeper than the limit of ${LIMITS.mailDepth}.`);
  return members && { members, isDocument };
}

/** A mail that cannot be read fails as a document, with the cause. */
const attachmentsOf = (content: Content): Promise<Member[]> =>
  mailReader.read(content, { templates: [] }).then(
    async () =>
      documentsIn(await mailIn(content)).map(({ name, bytes }) => ({
        name: name.replace(/[\p{Cc}/\\]/gu, ' ').slice(-200),
        bytes,
      })),
    () => [],
  );
