import type { ReactNode } from 'react';
import type { Section } from '../../../domain/inventory/disclosures/wording.ts';
import { Card, Notice, Table } from '../../kit/index.ts';

const SUBSCRIPTS: Record<string, string> = { CO2: 'CO₂', CH4: 'CH₄', N2O: 'N₂O', SF6: 'SF₆', NF3: 'NF₃' };
const typeset = (text: string): string =>
  text.replace(/CO2|CH4|N2O|SF6|NF3/g, (gas) => SUBSCRIPTS[gas] ?? gas).replace(/^-(?=\d)/, '−');

/** A section of a disclosure, in the words that the command line and the pack also use. */
export function SectionCard({ title, text = [], headings, rows = [], alert }: Section): ReactNode {
  const lines = text.map((line) => (
    <p key={line} className={headings && 'muted'}>
      {typeset(line)}
    </p>
  ));
  if (alert) {
    return (
      <Notice tone="warning" title={title}>
        {lines}
      </Notice>
    );
  }
  return (
    <div className="filing-section">
      <Card title={typeset(title)}>
        {headings && (
          <Table
            label={title}
            rows={rows}
            rowKey={(_, index) => index}
            columns={headings.map((heading, index) => ({
              header: typeset(heading.replace(/>$/, '')),
              numeric: heading.endsWith('>'),
              cell: ({ cells, total }) => {
                const cell = typeset(cells[index] ?? '');
                return total ? <strong>{cell}</strong> : cell;
              },
            }))}
          />
        )}
        {lines}
      </Card>
    </div>
  );
}
