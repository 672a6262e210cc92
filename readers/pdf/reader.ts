import { sha256 } from '../../domain/hash.ts';
import type { Reading } from '../../domain/reading.ts';
import { listed } from '../../domain/wording.ts';
import { type Reader, Unreadable } from '../reader.ts';
import { pagesOf } from './pages.ts';
import { Misfit, mentions, readByTemplate } from './template.ts';

const held = (layout: string, message: string): Omit<Reading, 'reader'> => ({
  outcome: 'needs-review',
  kind: 'unknown',
  layout,
  records: [],
  problems: [{ message }],
});

export const pdfReader: Reader = {
  id: 'pdf@1',
  recognises: ({ bytes }) => bytes.subarray(0, 1024).includes('%PDF-'),
  async read({ bytes }, { templates }) {
    const pages = await pagesOf(bytes);
    if (pages.every(({ text }) => !text))
      throw new Unreadable('The PDF holds pictures and no text. Type its figures into a records table.');
    const fitting = templates.filter(({ recognise }) => recognise.every((words) => mentions(pages, words)));
    const [template, rival] = fitting;
    if (!template) return held(sha256(bytes), 'No template recognises this layout.');
    if (rival)
      return held(sha256(bytes), `More than one template recognises it: ${listed(fitting.map(({ id }) => id))}.`);

    const reader = `template:${template.id}@${template.version}`;
    try {
      const record = readByTemplate(template, pages);
      const { supplier, account, invoice } = record;
      return {
        reader,
        outcome: 'parsed',
        kind: 'energy-invoice',
        supplier,
        account,
        invoice,
        records: [record],
        problems: [],
      };
    } catch (error) {
      if (!(error instanceof Misfit)) throw error;
      return { reader, ...held(sha256(bytes), `It does not fit the template ${template.id}. ${error.message}`) };
    }
  },
};
