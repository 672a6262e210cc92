import type { ReactNode } from 'react';
import { lastMonth, type Schedule, USUAL_SCHEDULE } from '../../../domain/close/schedule.ts';
import { api } from '../../api.ts';
import { FormButton, TextField, type Values } from '../../kit/index.ts';
import { useSession } from '../../session.ts';

const save = ({ day, time, timeZone, remindDays, deadlineDays }: Values): Promise<unknown> =>
  api.post('/schedule', {
    day: Number(day),
    time,
    timeZone,
    remindDays: Number(remindDays),
    deadlineDays: Number(deadlineDays),
  });

export function ScheduleButton({ schedule }: { schedule: Schedule | null }): ReactNode {
  const { timeZone } = useSession();
  const now = schedule ?? { ...USUAL_SCHEDULE, day: 3, timeZone };
  const days = { type: 'number', required: true, min: 0, step: 'any' } as const;
  return (
    <FormButton
      variant={schedule ? undefined : 'primary'}
      label={schedule ? 'Change' : 'Set a schedule'}
      title="When the monthly run happens"
      description="Each run is for the month before."
      submit="Save"
      done="The schedule is saved."
      onSubmit={save}
    >
      <div className="fields">
        <TextField
          label="Day of the month"
          name="day"
          type="number"
          required
          min={1}
          max={31}
          defaultValue={now.day}
          hint="A shorter month runs on its last day."
        />
        <TextField label="Time" name="time" type="time" required defaultValue={now.time.slice(0, 5)} />
      </div>
      <TextField
        label="Time zone"
        name="timeZone"
        required
        defaultValue={now.timeZone}
        suggestions={Intl.supportedValuesOf('timeZone')}
      />
      <div className="fields">
        <TextField label="Days between reminders" name="remindDays" {...days} max={90} defaultValue={now.remindDays} />
        <TextField
          label="Days to the deadline"
          name="deadlineDays"
          {...days}
          max={365}
          defaultValue={now.deadlineDays}
          hint="Counted from the run."
        />
      </div>
    </FormButton>
  );
}

export function RunButton({ schedule }: { schedule: Schedule | null }): ReactNode {
  const { timeZone } = useSession();
  const latest = lastMonth(new Date().toISOString(), schedule?.timeZone ?? timeZone);
  return (
    <FormButton
      icon="refresh"
      label="Run now"
      title="Run the close now"
      description="It syncs every source, checks the month and tells its owners. It never submits or approves."
      submit="Run"
      done="The run has finished."
      onSubmit={({ period }) => api.post('/schedule/run', { period })}
    >
      <TextField label="Month" name="period" type="month" required max={latest} defaultValue={latest} />
    </FormButton>
  );
}

export const ConfirmSitesButton = ({ due }: { due: boolean }): ReactNode => (
  <FormButton
    variant={due ? 'primary' : undefined}
    label="Confirm the list"
    title="Confirm the site list"
    description="You confirm that every site and meter the organisation has is in the scope. This is kept with your name."
    submit="Confirm"
    done="The site list is confirmed."
    onSubmit={() => api.post('/meters/confirm', {})}
  />
);
