// Values that are new in a file or have vanished from it, with near spellings suggested.
import { unique } from '../shared/collections.ts';
import { nameKey } from '../shared/names.ts';
import { listed } from '../shared/wording.ts';
import type { CategoryChange, ExportFacts } from './export-file.ts';

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, i) => i);
  for (let i = 0; i < a.length; i += 1) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j += 1)
      row.push(
        Math.min((row[j] as number) + 1, (above[j + 1] as number) + 1, (above[j] as number) + Number(a[i] !== b[j])),
      );
    above = row;
  }
  return above[b.length] as number;
}

/** The candidate that is most nearly spelled the same, if any is near. */
function nearest(value: string, candidates: readonly string[]): string | undefined {
  const plain = (text: string): string =>
    nameKey(text)
      .replace(/[^\p{L}\p{N}]/gu, '')
      .slice(0, 60);
  const own = plain(value);
  const distances = candidates.map((candidate) => {
    const other = plain(candidate);
    const within = Math.min(own.length, other.length) >= 4 && (own.includes(other) || other.includes(own));
    const share = editDistance(own, other) / Math.max(own.length, other.length, 1);
    return { candidate, share: within ? Math.min(share, 0.34) : share };
  });
  return distances.filter(({ share }) => share <= 0.35).sort((a, b) => a.share - b.share)[0]?.candidate;
}

const MOST_COMPARED = 200;

export function categoryChanges(now: ExportFacts, before: ExportFacts): CategoryChange[] {
  const onlyIn = (values: readonly string[], others: readonly string[]): string[] => {
    const known = new Set(others.map(nameKey));
    return unique(values.filter((value) => !known.has(nameKey(value))));
  };
  return Object.entries(now.categories).flatMap(([column, values]) => {
    const earlier = before.categories[column];
    if (!earlier) return [];
    const vanished = onlyIn(earlier, values);
    const appeared = onlyIn(values, earlier).map((value, index) => ({
      value,
      like: index < MOST_COMPARED ? nearest(value, vanished.slice(0, MOST_COMPARED)) : undefined,
    }));
    return appeared.length + vanished.length > 0 ? [{ column, appeared, vanished }] : [];
  });
}

export function categorySentence({ column, appeared, vanished }: CategoryChange): string {
  const fresh = appeared.map(({ value, like }) => `"${value}"${like ? ` (perhaps "${like}" renamed)` : ''}`);
  const gone = vanished.map((value) => `"${value}"`);
  const parts = [fresh.length > 0 && `new: ${listed(fresh, 5)}`, gone.length > 0 && `gone: ${listed(gone, 5)}`];
  return `Column "${column}" differs from the file before; ${parts.filter(Boolean).join('; ')}.`;
}
