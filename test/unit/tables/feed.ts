/** A Green Button feed. Each stream is `{type, readings: [[start, seconds, value, quality]]}`, with starts as ISO text. */
export function feed(streams, { updated = '2026-10-01T00:00:00Z', kind = 0, more = '' } = {}) {
  const point = '/Subscription/9/UsagePoint/4001';
  const leaves = (values) =>
    Object.entries(values)
      .map(([name, value]) => `<${name}>${value}</${name}>`)
      .join('');
  const entry = (links, name, body) =>
    `<entry>${links.map(([rel, href]) => `<link rel="${rel}" href="${href}"/>`).join('')}<content><${name} xmlns="http://naesb.org/espi">${body}</${name}></content><updated>${updated}</updated></entry>`;
  const reading = ([start, duration, value, quality]) =>
    `<IntervalReading>${quality ? `<ReadingQuality>${leaves({ quality })}</ReadingQuality>` : ''}<timePeriod>${leaves({ duration, start: Date.parse(start) / 1000 })}</timePeriod>${leaves({ value })}</IntervalReading>`;
  const entries = streams.flatMap(({ type, readings }, index) => {
    const self = `${point}/MeterReading/${index}`;
    return [
      entry([['up', `${self}/IntervalBlock`]], 'IntervalBlock', readings.map(reading).join('')),
      entry(
        [
          ['self', self],
          ['related', `${self}/IntervalBlock`],
          ['related', `/ReadingType/${index}`],
        ],
        'MeterReading',
        '',
      ),
      entry([['self', `/ReadingType/${index}`]], 'ReadingType', leaves(type)),
    ];
  });
  const usagePoint = entry([['self', point]], 'UsagePoint', `<ServiceCategory>${leaves({ kind })}</ServiceCategory>`);
  return `<?xml version="1.0"?>\n<feed xmlns="http://www.w3.org/2005/Atom">${entries.join('\n')}${usagePoint}${more}</feed>`;
}

export const hourly = (from, hours, value = 1000) =>
  Array.from({ length: hours }, (_, hour) => [
    new Date(Date.parse(from) + hour * 3_600_000).toISOString(),
    3600,
    value,
  ]);

export const WH = { uom: 72, flowDirection: 1 };
