import { greenButtonReader } from './greenbutton/reader.ts';
import { nemReader } from './nem/reader.ts';
import type { Reader } from './reader.ts';
import { tableReader } from './table/reader.ts';

export const EXPORT_READERS: readonly Reader[] = [greenButtonReader, nemReader, tableReader];
