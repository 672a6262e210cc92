import { LIMITS } from '../domain/shared/limits.ts';

/** The lines of a text, some at a time, whatever ends them. One past the limit of a row ends it, cut short. */
export async function* linesOf(pieces: AsyncIterable<string>): AsyncGenerator<string[]> {
  let rest = '';
  for await (const piece of pieces) {
    const text = rest + piece;
    // A CR at the very end may be half of a CRLF.
    const held = text.endsWith('\r') ? '\r' : '';
    const body = held ? text.slice(0, -1) : text;
    // Splitting at a fixed text is many times quicker than at a pattern.
    const lines = !body.includes('\r')
      ? body.split('\n')
      : /\r(?!\n)|(?<!\r)\n/.test(body)
        ? body.split(/\r\n|\n|\r/)
        : body.split('\r\n');
    rest = `${lines.pop()}${held}`;
    yield lines;
    if (rest.length > LIMITS.rowBytes + 1) break;
  }
  if (rest) yield [rest.endsWith('\r') ? rest.slice(0, -1) : rest];
}
