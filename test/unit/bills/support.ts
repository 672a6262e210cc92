import { typeset } from '../../../cli/demo/typeset.ts';
import { proposeJob, readJob } from '../../../readers/bills/pdf/document.ts';

/** Reads in this process what the product reads in its reader process. */
const readBytes = (bytes, format, templates = []) =>
  readJob({ format, bytes, templates: templates.map((template) => ({ ...template, version: 1 })) });

export const readText = async (text, ...templates) => readBytes(await typeset(text), 'pdf', templates);

export const propose = async (text, changes) =>
  proposeJob({ format: 'pdf', bytes: await typeset(text), templates: [] }, changes);

export const summaries = ({ records }) =>
  records.map(({ meter = '-', activity, original, start, end, quality, direction }) =>
    [
      meter,
      activity,
      original.quantity,
      original.unit,
      start,
      end,
      quality === 'estimated' && quality,
      direction === 'fed-in' && direction,
    ]
      .filter(Boolean)
      .join(' '),
  );

export const messages = ({ problems }) => problems.map(({ message }) => message).join(' ');
