import { billReader } from './pdf/reader.ts';
import type { Reader } from './reader.ts';

export const INVOICE_READERS: readonly Reader[] = [billReader];
