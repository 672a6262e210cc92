// Made-up documents from made-up suppliers, one to a file under samples/. Above "---" stands what each holds, with a
// record as "meter activity quantity unit start end". Below it stands the page.
import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('samples/', import.meta.url);

function sampleIn(file) {
  const [head, text] = readFileSync(new URL(file, FOLDER), 'utf8').split(/^---$/m);
  const facts = [...head.matchAll(/^(\w+): (.*)$/gm)].map(([, name, value]) => [name, value]);
  return {
    ...Object.fromEntries(facts.filter(([name]) => name !== 'record')),
    records: facts.filter(([name]) => name === 'record').map(([, value]) => value),
    text,
  };
}

export const SAMPLES = Object.fromEntries(
  readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.txt'))
    .map((file) => [file.slice(0, -4).replace('\\', '/'), sampleIn(file)]),
);
