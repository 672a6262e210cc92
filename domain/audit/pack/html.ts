// A document as one page of HTML with no script, set for A4.

export interface Section {
  title: string;
  /** Paragraphs before the table. A pair is a lead-in and its text. */
  text?: (string | [lead: string, text: string])[];
  /** A heading that ends in ">" is over figures. */
  headings?: readonly string[];
  rows?: readonly (readonly string[])[];
  total?: readonly string[];
  /** The rows that are totals among the others, by position. */
  strong?: readonly number[];
  /** The sheet of the workbook that has every row. With it, a long table is cut short. */
  sheet?: string;
  /** Set apart, as something that a reader must not miss. */
  alert?: boolean;
}

const MOST_ROWS = 15;

const STYLE = `@page{size:A4;margin:18mm 16mm;@bottom-right{content:"Page " counter(page) " of " counter(pages);font:8pt system-ui,sans-serif;color:#566070}}
body{font:10pt/1.45 system-ui,sans-serif;color:#1c2430;margin:0}@media screen{body{font-size:15px;max-width:58rem;margin:2.5rem auto;padding:0 1rem}}
h1{font-size:1.9em;line-height:1.2;margin:0 0 .3em}header{border-bottom:2px solid #1c2430;padding-bottom:.6em}header p{margin:.15em 0;overflow-wrap:anywhere}header p+p,.more{font-size:.85em;color:#566070}
h2{font-size:1.2em;margin:1.6em 0 .4em;break-after:avoid}p{margin:.45em 0;white-space:pre-line;overflow-wrap:break-word}section:has(table){break-inside:avoid}
table{border-collapse:collapse;width:100%;font-size:.9em}tr{break-inside:avoid}tfoot{display:table-row-group;font-weight:600}
th,td{text-align:left;vertical-align:top;padding:.3em .9em .3em 0;border-bottom:1px solid #dfe3e9}td{overflow-wrap:break-word;max-width:26em}td:first-child{min-width:8em}th:last-child,td:last-child{padding-right:0}
th{vertical-align:bottom;border-bottom-color:#1c2430}tfoot td{border-top:1px solid #1c2430;border-bottom:0}
th:first-child:empty~th{width:16%}.strong{font-weight:600}.figure{text-align:right;font-variant-numeric:tabular-nums}td.figure{white-space:nowrap}.alert{border-left:3px solid #b3261e;padding-left:.9em}`;

export const escaped = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
const tag = (name: string, text: string): string => `<${name}>${escaped(text)}</${name}>`;

function tableOf({ headings = [], rows = [], total, strong = [], sheet }: Section): string {
  if (rows.length === 0) return '';
  const row = (name: string, cells: readonly string[], isStrong = false): string =>
    `<tr${isStrong ? ' class="strong"' : ''}>${cells.map((cell, i) => `<${name}${headings[i]?.endsWith('>') ? ' class="figure"' : ''}>${escaped(cell)}</${name}>`).join('')}</tr>`;
  const shown = sheet ? rows.slice(0, MOST_ROWS) : rows;
  const more = rows.length - shown.length;
  return [
    `<table><thead>${row(
      'th',
      headings.map((heading) => heading.replace(/>$/, '')),
    )}</thead>`,
    `<tbody>${shown.map((cells, index) => row('td', cells, strong.includes(index))).join('\n')}</tbody>`,
    total ? `<tfoot>${row('td', total)}</tfoot></table>` : '</table>',
    more > 0 ? `<p class="more">${escaped(`${more} more: see the workbook's sheet “${sheet}”.`)}</p>` : '',
  ].join('\n');
}

function sectionOf(section: Section): string {
  const { title, text = [], alert } = section;
  const paragraphs = text.map((each) =>
    typeof each === 'string' ? tag('p', each) : `<p>${tag('strong', `${each[0]}.`)} ${escaped(each[1])}</p>`,
  );
  const body = paragraphs.join('\n') + tableOf(section);
  return body && `<section${alert ? ' class="alert"' : ''}>${tag('h2', title)}${body}</section>\n`;
}

/** A section with neither text nor rows is left out. */
export const htmlOf = (heading: string, lines: readonly [string, ...string[]], sections: readonly Section[]): string =>
  `<!doctype html>\n<html lang="en"><meta charset="utf-8">${tag('title', lines[0])}\n<style>${STYLE}</style>
<header>${tag('h1', heading)}${lines.map((line) => tag('p', line)).join('')}</header>\n${sections.map(sectionOf).join('')}</html>\n`;

/** What a reader sees of such a page, cell by cell and paragraph by paragraph. */
export const textOf = (html: string): string =>
  html.replace(/<[^>]*>/g, '|').replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code)));
