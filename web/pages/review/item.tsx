import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Refusal } from '../../../domain/shared/refusal.ts';
import type { ItemDetail } from '../../../queries/item-detail.ts';
import { Card, Empty, LinkButton, Loaded, Notice } from '../../kit/index.ts';
import { paths } from '../../paths.ts';
import { useGet } from '../../queries.ts';
import { useMay } from '../../session.ts';
import { Evidence } from '../documents/original/evidence.tsx';
import { LayoutReview } from './bills/template-review.tsx';
import { Candidates } from './candidates.tsx';
import { ContractReview } from './contracts/contract-review.tsx';
import { type Decided, Decision } from './decision.tsx';
import { offeredChoices } from './offers.ts';
import { kindName, monthsOf } from './wording.ts';

interface ItemProps {
  onDecided(decided: Decided): void;
}

/** Some questions are settled in the settings. */
function Elsewhere({ kind }: { kind: string }): ReactNode {
  const owner = useMay('own', 'all-sites');
  const [text, label, tab] =
    kind === 'allocation'
      ? ['An owner agrees one method for all such bills.', 'Agree a method', 'policies']
      : ['An owner can add a factor, which settles this.', 'Add a factor', 'factors'];
  return <Notice actions={owner && <LinkButton to={paths.settings(tab)}>{label}</LinkButton>}>{text}</Notice>;
}

const LAYOUT_REVIEWS = { template: LayoutReview, contract: ContractReview };

function Question({ detail, onDecided }: ItemProps & { detail: ItemDetail }): ReactNode {
  const { item, held, documents, effects, otherSites } = detail;
  const [reviewer, everySite] = [useMay('review'), useMay('read-figures', 'all-sites')];
  const Layout = item.teaches && LAYOUT_REVIEWS[item.teaches];
  const [period, meter] = [item.periods.at(-1), item.meters.length === 1 && item.meters[0]];
  const choices = offeredChoices([item], everySite);
  const head = {
    title: [kindName(item.kind), item.meter].filter(Boolean).join(': '),
    description: monthsOf(item),
    actions: period && meter && <Link to={paths.trace(period, meter)}>Trace the meter</Link>,
  };
  if (Layout && reviewer) {
    return (
      <>
        <Card {...head}>
          <p>{item.message}</p>
        </Card>
        <Layout item={item} onDecided={() => onDecided({ items: [item.id], choice: '' })} />
      </>
    );
  }
  return (
    <Card {...head}>
      <p>{item.message}</p>
      <Candidates detail={detail} />
      {documents[0] && <Evidence record={{ document: documents[0] }} />}
      {(item.kind === 'allocation' || item.kind === 'no-factor') && <Elsewhere kind={item.kind} />}
      {choices.length > 0 && (
        <Decision
          {...{ choices, effects, onDecided }}
          items={[item]}
          record={held[0]}
          allowed={reviewer && !otherSites}
        />
      )}
      {choices.length > 0 && (otherSites || !reviewer) && (
        <p className="muted">A reviewer{otherSites && ' with every site that it concerns'} decides this.</p>
      )}
    </Card>
  );
}

export function ItemView({ id, onDecided }: ItemProps & { id: string }): ReactNode {
  const query = useGet(`/items/${encodeURIComponent(id)}`);
  if (query.error instanceof Refusal && query.error.code === 'not-found') {
    return (
      <Card>
        <Empty
          icon="done"
          title="This item is no longer open"
          action={<LinkButton to={paths.review({ view: 'decided' })}>See what was decided</LinkButton>}
        >
          A decision or newer data has settled it.
        </Empty>
      </Card>
    );
  }
  return <Loaded query={query}>{(detail) => <Question detail={detail} onDecided={onDecided} />}</Loaded>;
}
