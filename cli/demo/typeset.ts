import { PDFDocument, StandardFonts } from 'pdf-lib';

const [MARGIN, COLUMN, ROW, SIZE] = [30, 4.8, 12, 8];
const FIGURE = /^[-($£€]{0,2}\d[\d.,]*( €| CR|\))?$/;

/**
 * Sets plain text as a PDF, with each cell where it stands in the text. Two spaces end a cell, figures are set
 * flush right, a cell that starts with "^" is a title, and a row of "=" starts a page.
 */
export async function typeset(text: string): Promise<Buffer> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const font = await pdf.embedFont(StandardFonts.Helvetica);
  for (const sheet of text.split(/^=+$/m)) {
    const page = pdf.addPage([595, 842]);
    for (const [index, row] of sheet.split('\n').entries()) {
      for (const { 0: cell, index: column } of row.matchAll(/\S+( \S+)*/g)) {
        const isTitle = cell.startsWith('^');
        const left = FIGURE.test(cell)
          ? (column + cell.length) * COLUMN - font.widthOfTextAtSize(cell, SIZE)
          : column * COLUMN;
        page.drawText(cell.slice(Number(isTitle)), {
          font,
          size: isTitle ? 13 : SIZE,
          x: MARGIN + left,
          y: 800 - index * ROW,
        });
      }
    }
  }
  return Buffer.from(await pdf.save());
}
