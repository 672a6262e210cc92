import type { ReactNode } from 'react';
import { workingOf } from '../../../../domain/emissions/factor-wording.ts';
import { recordName } from '../../../../domain/records/record.ts';
import { inWrittenUnit } from '../../../../domain/records/written-unit.ts';
import { crossesPeriods } from '../../../../domain/shared/days.ts';
import { METHOD_NAMES } from '../../../../domain/shared/terms.ts';
import { capitalised, kilograms, periodName, quantity, spanName, unitName, words } from '../../../format.ts';
import { Badge, Button, Card, Facts, LinkButton, Notice, type Tone } from '../../../kit/index.ts';
import { paths } from '../../../paths.ts';
import { useMay } from '../../../session.ts';
import { RaiseQuery } from '../../audit/queries.tsx';
import { DocumentLink, Evidence } from '../../documents/original/evidence.tsx';
import { DecisionMade } from '../../review/history.tsx';
import { Correct, Split, type Traced, Withdraw } from './corrections.tsx';

const TONES: Record<Traced['state'], Tone> = {
  accepted: 'good',
  held: 'warning',
  superseded: 'neutral',
  rejected: 'neutral',
  withdrawn: 'neutral',
};

function Part({ part, record: { unit, direction } }: { part: Traced['parts'][number]; record: Traced }): ReactNode {
  const { factor, method } = part;
  const rate = factor && ` × ${quantity(factor.rate, `kg CO₂e per ${unitName(factor.per)}`, 9)}`;
  return (
    <div className="traced-part stack tight">
      <p className="muted">
        {spanName(part)}
        {method && `, ${METHOD_NAMES[method as keyof typeof METHOD_NAMES]}`}
      </p>
      <strong>
        {quantity(part.quantity, unit)}
        {factor ? `${rate} = ${kilograms(part.kgCo2e)}` : direction === 'consumed' && ', with no factor'}
      </strong>
      {factor && (
        <>
          <p>
            {factor.source} {factor.status === 'provisional' && <Badge tone="warning">Provisional</Badge>}
          </p>
          <p className="muted">
            Factor {factor.id}, version {factor.version}. {workingOf(factor).join(' ')}
          </p>
        </>
      )}
    </div>
  );
}

interface RecordProps {
  record: Traced;
  period: string;
  /** In an approved version nothing can be changed. */
  final: boolean;
  inView: boolean;
  onView(): void;
}

export function RecordCard({ record, period, final, inView, onView }: RecordProps): ReactNode {
  const { state, note, original, unit, parts, document, repeatedIn, printed, asRead } = record;
  const written = inWrittenUnit(record);
  const [reads, reviews, owns] = [useMay('read-evidence'), useMay('review'), useMay('own', 'all-sites')];
  const open = !final && state === 'accepted';
  const title = (
    <span className="row">
      {capitalised(recordName(record))}
      <Badge tone={TONES[state]}>{words(state)}</Badge>
      {record.quality === 'estimated' && <Badge tone="warning">Estimated</Badge>}
      {record.direction === 'fed-in' && <Badge>Fed in</Badge>}
    </span>
  );
  const actions = (
    <>
      {reads && !inView && (
        <Button small onClick={onView}>
          Show the original
        </Button>
      )}
      <RaiseQuery small subject={period} record={record.id} />
      {!final && state === 'held' && (
        <LinkButton small to={paths.review({ period })}>
          See it in Review
        </LinkButton>
      )}
      {open && owns && crossesPeriods(record) && <Split record={record} />}
      {open && reviews && <Correct record={record} />}
      {open && reviews && <Withdraw record={record} />}
    </>
  );
  return (
    <Card title={title} actions={actions}>
      {note && <Notice tone={state === 'held' ? 'warning' : 'neutral'}>{note}</Notice>}
      <div className="columns">
        <div className="stack">
          <Facts
            facts={{
              'Days covered': spanName(record),
              'Dates printed': printed && spanName(printed),
              'As written': quantity(original.quantity, original.unit, 9),
              'Days as read': asRead && spanName(asRead) !== spanName(record) && spanName(asRead),
              'Corrected to': written.quantity !== original.quantity && quantity(written.quantity, written.unit, 9),
              Conversion: record.rule && `${quantity(record.quantity, unit, 9)}: ${record.rule}`,
              [`Counts in ${periodName(period)}`]: record.counted && quantity(record.counted, unit),
              Supplier: record.supplier,
              Account: record.account,
              Channel: record.channel,
              Revision: record.revision,
              Corrects: record.corrects,
              Document: !(reads && inView) && <DocumentLink document={document} record={record.id} />,
              'Repeated in': repeatedIn.length > 0 && (
                <ul className="plain">
                  {repeatedIn.map((copy) => (
                    <li key={copy.sha256}>
                      <DocumentLink document={copy} />
                    </li>
                  ))}
                </ul>
              ),
            }}
          />
          {parts.map((part) => (
            <Part key={part.start} part={part} record={record} />
          ))}
          {record.decisions.map((decision) => (
            <DecisionMade key={decision.id} decision={decision} final={final} />
          ))}
        </div>
        {reads && inView && <Evidence record={record} />}
      </div>
    </Card>
  );
}
