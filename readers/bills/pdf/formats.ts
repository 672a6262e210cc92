import type { Content } from '../../reader.ts';

export type Format = 'pdf' | 'picture' | 'xml';

const INVOICE_NAMESPACE =
  /urn:oasis:names:specification:ubl:schema:xsd:(SelfBilled)?(Invoice|CreditNote|DebitNote)-2|<(\w+:)?CrossIndustry(Invoice|Document)[\s>]/;

export function isInvoiceXml(content: Content): boolean {
  // A NUL or a mark of byte order may come first, in UTF-16.
  if (!content.bytes.subarray(0, 256).includes('<')) return false;
  const { opening } = content;
  return opening.trimStart().startsWith('<') && INVOICE_NAMESPACE.test(opening);
}

export function formatOf(content: Content): Format | undefined {
  if (content.bytes.subarray(0, 1024).includes('%PDF-')) return 'pdf';
  const isWebp = content.startsWith('RIFF') && content.bytes.toString('latin1', 8, 12) === 'WEBP';
  if (content.startsWith('\x89PNG') || content.startsWith('\xff\xd8\xff') || isWebp) return 'picture';
  return isInvoiceXml(content) ? 'xml' : undefined;
}
