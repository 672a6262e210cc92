import type { ReactNode } from 'react';
import { api } from '../../api.ts';
import { FormButton, TextField } from '../../kit/index.ts';

export const numberIn = (given: string | undefined): number | undefined => (given ? Number(given) : undefined);

export const NameField = (): ReactNode => <TextField label="Name" name="name" required maxLength={60} />;

export const SecretField = (props: { value?: string; required?: boolean; holds: string }): ReactNode => (
  <TextField
    label="Secret's variable"
    name="secret"
    defaultValue={props.value}
    required={props.required}
    placeholder="CLOSEBOOK_SECRET_…"
    pattern="CLOSEBOOK_SECRET_[A-Z0-9_]+"
    title="A name that starts with CLOSEBOOK_SECRET_"
    hint={`The server's environment variable that holds ${props.holds}. Never type the secret here.`}
  />
);

export const RemoveButton = (props: { list: 'sources' | 'destinations'; name: string; effect: string }): ReactNode => (
  <FormButton
    small
    variant="quiet"
    label="Remove"
    title={`Remove ${props.name}`}
    description={props.effect}
    submit="Remove"
    danger
    done={`${props.name} is removed.`}
    onSubmit={() => api.delete(`/${props.list}/${encodeURIComponent(props.name)}`)}
  />
);
