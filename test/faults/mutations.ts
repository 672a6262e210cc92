// What happens to files: cut off, mangled on the way, edited by hand, or filled with odd values.
import { unzipSync, zipSync } from 'fflate';

const ODD_VALUES = [
  ...['', ' ', '0', '-0', '-1', '00', '1e9', '1E+400', '.', ',', '-', '1.2.3', '1,2,3', '(5)', '0.0000000000000000001'],
  ...['99', '9999', '2147483648', '9007199254740993', '9'.repeat(400), '99999999999', '-99999999999', '٣', '１２'],
  ...['2026-02-30', '0000-00-00', '0001-01-01', '9999-12-31', '31/31/2026', '20260230', '24:00', '25:61', '+99:00'],
  ...['null', 'true', '[]', '{}', '__proto__', 'constructor', 'toString', '=1+1', '#REF!', 'Total', 'kWh', 'MWh'],
  ...['"', "'", '\\', '<', '&', '&amp;', '(', '[', '*', '%', '$&', '\0', '\t', '\n', '\r', '\uFEFF', 'é', '😀'],
  'x'.repeat(5000),
];

function replaceOne(text, pattern, { pick }, make) {
  const found = pick([...text.matchAll(pattern)]);
  return found ? text.slice(0, found.index) + make(found[0]) + text.slice(found.index + found[0].length) : text;
}

/** The cells of a table, the words of a page, and the values of XML, YAML and JSON. */
const VALUE = /(?<=^|[\s,;>"])[^\s,;<>"]+(?=$|[\s,;<"])/g;
const PART = /.*\n|<(\w+)[^<>]*>[^<>]*<\/\1>/g;

const TEXT_MUTATIONS = [
  (text, random) => replaceOne(text, VALUE, random, () => random.pick(ODD_VALUES)),
  (text, random) => replaceOne(text, /\d+/g, random, () => random.pick(ODD_VALUES)),
  (text, random) => replaceOne(text, VALUE, random, () => random.pick(text.match(VALUE))),
  (text, random) => replaceOne(text, /\d/g, random, () => random.below(10)),
  (text, random) => replaceOne(text, VALUE, random, (value) => value.repeat(300)),
  (text, random) => replaceOne(text, PART, random, (part) => part.repeat(random.pick([0, 0, 2, 40]))),
  (text, random) => replaceOne(text, /<(\w+)[^<>]*>[^<>]*<\/\1>|[,;:]/g, random, () => ''),
  (text, random) =>
    text.replaceAll(random.pick(text.match(VALUE) ?? [' ']), () => random.pick(ODD_VALUES.slice(0, -1))),
  (text, random) => text.slice(0, random.below(text.length + 1)),
];

const BYTE_MUTATIONS = [
  (bytes, at, { below }) => bytes.fill(bytes[at] ^ (1 << below(8)), at, at + 1),
  (bytes, at, { pick }) => bytes.fill(pick([0, 255]), at, Math.min(at + 4, bytes.length)),
  (bytes, at) => bytes.subarray(0, at + 1),
  (bytes, at, { below }) => Buffer.concat([bytes.subarray(0, at + 1), bytes.subarray(below(bytes.length))]),
];

export function mutateText(text, random) {
  let changed = text;
  for (let left = random.pick([1, 1, 2, 4]); left > 0; left -= 1)
    changed = random.pick(TEXT_MUTATIONS)(changed, random);
  return changed;
}

export const mutateBytes = (bytes, random) =>
  random.pick(BYTE_MUTATIONS)(Buffer.from(bytes), random.below(bytes.length), random);

export const mutateFile = (text, random) =>
  random.below(6) === 0 ? mutateBytes(Buffer.from(text), random) : Buffer.from(mutateText(text, random));

/** Mostly a member is changed and zipped again, since damage to the zip itself gets no further than its checksums. */
export function mutateZip(zip, members, random, reseal = () => {}) {
  if (random.below(4) === 0) return mutateBytes(zip, random);
  const files = unzipSync(zip);
  const name = random.pick(Object.keys(files).filter((each) => members.test(each)));
  files[name] = mutateFile(Buffer.from(files[name]).toString(), random);
  reseal(files, name);
  return Buffer.from(zipSync(files, { level: 1, mtime: '2026-01-01' }));
}
