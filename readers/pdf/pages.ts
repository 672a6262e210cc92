import { LIMITS } from '../../domain/limits.ts';
import { Unreadable } from '../reader.ts';

export interface Page {
  number: number;
  /** With every run of white space as one space. */
  text: string;
}

export async function pagesOf(bytes: Buffer): Promise<Page[]> {
  // Loaded on first use, as it takes longer than all the other readers together.
  const { PDFParse, PasswordException } = await import('pdf-parse');
  const pdf = new PDFParse({ data: new Uint8Array(bytes), isEvalSupported: false, verbosity: 0 });
  try {
    const { total } = await pdf.getInfo();
    if (total > LIMITS.pages)
      throw new Unreadable(`The PDF has ${total} pages, more than the limit of ${LIMITS.pages}. Split it.`);
    const { pages } = await pdf.getText();
    return pages.map(({ num, text }) => ({ number: num, text: text.replace(/[\s\0]+/g, ' ').trim() }));
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    if (error instanceof PasswordException)
      throw new Unreadable('The PDF is protected by a password. Save a copy without one.');
    throw new Unreadable(`The PDF is damaged or cut short (${(error as Error).message})`);
  } finally {
    await pdf.destroy();
  }
}
