// Submit, return and approve a year. Each sends the digest of the figures on screen.
import type { ReactNode } from 'react';
import { rangeName } from '../../../domain/close/range.ts';
import { headlinesOf } from '../../../domain/emissions/headline.ts';
import type { YearReport } from '../../../queries/years.ts';
import { api } from '../../api.ts';
import { periodName, UNKNOWN } from '../../format.ts';
import { Facts, FormButton, ReasonField, TextArea, type Values } from '../../kit/index.ts';
import { useMay } from '../../session.ts';

const Signing = (year: YearReport): ReactNode => (
  <Facts
    facts={{
      ...Object.fromEntries(headlinesOf(year).map(({ name, tonnes }) => [name, tonnes ?? UNKNOWN])),
      'Made of': year.months.map(({ period, version }) => `${periodName(period)} version ${version}`).join(', '),
    }}
  />
);

export function YearSteps(year: YearReport): ReactNode {
  const { stretch, status, digest, obstacles, approval, restatement } = year;
  const [reviews, owns] = [useMay('review', 'all-sites'), useMay('own', 'all-sites')];
  const [name, next] = [rangeName(stretch), (approval?.version ?? 0) + 1];
  const send = (step: 'submit' | 'return' | 'approve', body: Values): Promise<unknown> =>
    api.post(`/years/${stretch}/${step}`, body);
  if (!reviews || status === 'approved') return null;
  if (status !== 'in-review') {
    return (
      obstacles.length === 0 && (
        <FormButton
          wide
          variant="primary"
          label="Submit"
          title={`Submit: ${name}`}
          description={`Once an owner approves them, these figures become version ${next}.`}
          submit="Submit these figures"
          done="It is submitted for approval."
          onSubmit={({ note }) => send('submit', { digest, note })}
        >
          <Signing {...year} />
          {restatement && (
            <TextArea label="Restatement note" name="note" rows={8} required defaultValue={restatement.note} />
          )}
        </FormButton>
      )
    );
  }
  return (
    <>
      <FormButton
        label="Return"
        title={`Return: ${name}`}
        submit="Return it"
        done="It is returned."
        onSubmit={(values) => send('return', values)}
      >
        <ReasonField />
      </FormButton>
      {owns && (
        <FormButton
          wide
          variant="primary"
          label="Approve"
          title={`Approve: ${name}`}
          description={`These figures become version ${next}, with your name, and never change again.`}
          submit={`Approve as version ${next}`}
          done="It is approved."
          onSubmit={() => send('approve', { digest })}
        >
          <Signing {...year} />
          {restatement && <TextArea label="Restatement note" rows={8} readOnly value={restatement.note} />}
        </FormButton>
      )}
    </>
  );
}
