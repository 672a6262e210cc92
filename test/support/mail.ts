// Mail as programs send and save it.
import { burn } from '@kenjiuno/msgreader/lib/Burner.js';
import MailComposer from 'nodemailer/lib/mail-composer';

/** `files` maps the names of attachments to their contents. */
export const eml = (files = {}, { attachments = [], ...more } = {}) =>
  new MailComposer({
    from: 'Billing <billing@energy.example>',
    to: 'bills@example.com',
    subject: 'Your bill',
    text: 'Please find it attached.',
    date: new Date('2026-10-02T09:00:00Z'),
    attachments: [...Object.entries(files).map(([filename, content]) => ({ filename, content })), ...attachments],
    ...more,
  })
    .compile()
    .build();

/** Outlook's file, with the streams that [MS-OXMSG] gives a message and its attachments. */
export function msg(files) {
  const entries = [];
  const add = (entry) => entries.push({ length: 0, ...entry }) - 1;
  const stream = (name, bytes) =>
    add({ name, type: 2, length: bytes.length, binaryProvider: () => new Uint8Array(bytes) });
  const text = (tag, value) => stream(`__substg1.0_${tag}001F`, Buffer.from(value, 'utf16le'));
  add({ name: 'Root Entry', type: 5 });
  entries[0].children = [
    text('001A', 'IPM.Note'),
    text('0037', 'Your bill'),
    text('5D01', 'billing@energy.example'),
    ...Object.entries(files).map(([name, content], index) =>
      add({
        name: `__attach_version1.0_#${String(index).padStart(8, '0')}`,
        type: 1,
        children: [text('3707', name), stream('__substg1.0_37010102', Buffer.from(content))],
      }),
    ),
  ];
  return Buffer.from(burn(entries));
}
