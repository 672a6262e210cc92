// Takes one Outlook file from its parent and answers with the mail. Any fault ends the process.
import library from '@kenjiuno/msgreader';
import { type Mail, textOfHtml } from './mail.ts';

function mailIn(bytes: Buffer): Mail {
  const file = new library.default(new Uint8Array(bytes).buffer);
  const fields = file.getFileData();
  if (fields.error || !fields.messageClass) throw new Error('It is no message.');
  const html = fields.bodyHtml ?? Buffer.from(fields.html ?? []).toString();
  const sent = Date.parse(fields.clientSubmitTime ?? fields.messageDeliveryTime ?? '');
  return {
    from: fields.senderSmtpAddress ?? fields.senderEmail ?? '',
    subject: fields.subject ?? '',
    sent: sent ? new Date(sent).toISOString() : undefined,
    text: fields.body ?? textOfHtml(html),
    attachments: (fields.attachments ?? []).map((attachment, index) => {
      const { attachMimeTag = '', attachmentHidden, pidContentId, fileNameShort, dataId, innerMsgContent } = attachment;
      // A link to a shared file has no content, and fails as an empty file does.
      const { fileName, content } =
        dataId === undefined && !innerMsgContent
          ? { fileName: attachment.fileName, content: [] }
          : file.getAttachment(attachment);
      return {
        name: fileName ?? fileNameShort ?? `attachment ${index + 1}`,
        type: attachMimeTag.toLowerCase(),
        bytes: Buffer.from(content),
        embedded: Boolean(attachmentHidden || (pidContentId && html.includes(`cid:${pidContentId}`))),
      };
    }),
  };
}

process.on('message', (bytes: Buffer) => process.send?.(mailIn(bytes)));
