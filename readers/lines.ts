import { LIMITS } from '../domain/shared/limits.ts';

/** The lines of a text, some at a time, whatever ends them. One past the limit of a row ends it, cut short. */
export async function* linesOf(pieces: AsyncIterable<string>): AsyncGenerator<string[]> {
  let rest = '';
  let endedInReturn = false;
  for await (const piece of pieces) {
    if (!piece) continue;
    const lines: string[] = [];
    // Searching for a character is many times quicker than splitting at a pattern.
    let from = endedInReturn && piece[0] === '\n' ? 1 : 0;
    let [feed, ret] = [piece.indexOf('\n', from), piece.indexOf('\r', from)];
    while (feed >= 0 || ret >= 0) {
      const end = ret >= 0 && (feed < 0 || ret < feed) ? ret : feed;
      lines.push(rest + piece.slice(from, end));
      rest = '';
      from = end === ret && feed === end + 1 ? end + 2 : end + 1;
      if (feed >= 0 && feed < from) feed = piece.indexOf('\n', from);
      if (ret >= 0 && ret < from) ret = piece.indexOf('\r', from);
    }
    rest += piece.slice(from);
    endedInReturn = piece.endsWith('\r');
    yield lines;
    if (rest.length > LIMITS.rowBytes) break;
  }
  if (rest) yield [rest];
}
