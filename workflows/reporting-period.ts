import { continueAsNew, setCurrentDetails, setHandler, workflowInfo } from '@temporalio/workflow';
import type { CloseStatus } from '../activities/close/periods.ts';
import { isMonth, type Subject } from '../domain/close/subject.ts';
import { Inbox, type Received } from './inbox.ts';
import { DECISIONS, figuresMovedSignal, statusQuery } from './messages.ts';
import { AFTER_FAULT_MS, activities } from './retries.ts';
import { carryOut, unlessFaulty } from './steps.ts';

type Decision = Received<(typeof DECISIONS)[number]>;
type Decisions = Inbox<Decision['signal']>;

/**
 * The close of a month, a quarter, a year or a disclosure. It follows the status in the database and holds no rule: a
 * decision that does not fit is refused by its activity. So a signal can bring it back years after it has ended.
 */
export async function reportingPeriod(period: Subject, carried: Decision[] = []): Promise<void> {
  const inbox = new Inbox(DECISIONS, figuresMovedSignal, carried);
  let close: CloseStatus = { period, status: 'collecting', version: null, settled: false };
  setHandler(statusQuery, () => close);

  while (!workflowInfo().continueAsNewSuggested) {
    inbox.takeNews();
    // A close that cannot be loaded stays where it was, and its decisions are still answered.
    close = (await unlessFaulty(activities.loadClose(period))) ?? close;
    switch (close.status) {
      case 'collecting':
      case 'revising':
        await collect(close, inbox);
        break;
      case 'in-review':
        await review(close, inbox);
        break;
      case 'approved':
        if (close.settled && inbox.isEmpty()) return;
        await reviseOrKeep(close, inbox);
    }
  }
  return continueAsNew<typeof reportingPeriod>(period, inbox.rest());
}

/** Data comes in and items are decided, while those who owe either are chased, until someone submits. */
async function collect({ period, version }: CloseStatus, inbox: Decisions): Promise<void> {
  setCurrentDetails(`${version ? `Revising version ${version}` : 'Collecting'}: waits for a reviewer to submit.`);
  await takeNextDecision(period, inbox, 'Chase missing data, open items and the submission');
}

/** A second person approves or returns what was submitted. Figures that move meanwhile send it back. */
async function review({ period, version }: CloseStatus, inbox: Decisions): Promise<void> {
  setCurrentDetails(`In review: waits for an owner to approve version ${(version ?? 0) + 1}, or to return it.`);
  await takeNextDecision(period, inbox, 'Remind the approvers');
}

/** A late bill never moves an approved version. An owner opens the next one, or keeps this one. */
async function reviseOrKeep({ period, version, settled }: CloseStatus, inbox: Decisions): Promise<void> {
  const moved = settled ? '' : ', and its figures have moved: waits for an owner to revise or keep it';
  setCurrentDetails(`Approved as version ${version}${moved}.`);
  await takeNextDecision(period, inbox);
}

/** Tells people what is due, then waits for a decision, for news of the figures, or for a timer. */
async function takeNextDecision(period: Subject, inbox: Decisions, reminder = 'Remind'): Promise<void> {
  if (inbox.isEmpty()) {
    const due = await unlessFaulty(activities.raiseNotices(period));
    await inbox.wait({
      [reminder]: due?.reminderMs ?? null,
      'Deadline: escalate to owners and admins': due?.deadlineMs ?? null,
      'Look again once the figures are calculated': due ? due.lookAgainMs : AFTER_FAULT_MS,
    });
  }
  const decision = inbox.take();
  if (decision) await act(period, decision);
}

function act(period: Subject, { signal, requestId }: Decision): Promise<void> {
  // An answer, its undoing, or a correction to a record.
  if (signal === 'decideItem') return carryOut(activities, requestId);
  return carryOut(activities, requestId, async () => {
    // A month is reconciled with its records before it is submitted. Longer periods are made of approved months.
    if (signal === 'submit' && isMonth(period))
      return activities.submit(requestId, await activities.reconcilePeriod(period));
    return activities[signal](requestId);
  });
}
