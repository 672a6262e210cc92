import { type ComponentProps, type ReactNode, useEffect, useId, useRef, useState } from 'react';

interface Labelled {
  label: string;
  hint?: ReactNode;
  /** The label is only read aloud: for filters and table cells. */
  bare?: boolean;
}

type Control = { id: string; 'aria-describedby': string | undefined };

function Field({ label, hint, bare, children }: Labelled & { children(control: Control): ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id} className={bare ? 'unseen' : undefined}>
        {label}
      </label>
      {children({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

type TextProps = Labelled & ComponentProps<'input'> & { suggestions?: readonly string[] };

export const TextField = ({ label, hint, bare, suggestions, ...rest }: TextProps): ReactNode => (
  <Field {...{ label, hint, bare }}>
    {(control) => (
      <>
        <input autoComplete="off" list={suggestions && `${control.id}-list`} {...control} {...rest} />
        {suggestions && (
          <datalist id={`${control.id}-list`}>
            {suggestions.map((value) => (
              <option key={value} value={value} />
            ))}
          </datalist>
        )}
      </>
    )}
  </Field>
);

export const TextArea = ({ label, hint, bare, ...rest }: Labelled & ComponentProps<'textarea'>): ReactNode => (
  <Field {...{ label, hint, bare }}>{(control) => <textarea rows={2} {...control} {...rest} />}</Field>
);

export const ReasonField = (props: Partial<ComponentProps<typeof TextArea>>): ReactNode => (
  <TextArea label="Reason" name="reason" required maxLength={2000} hint="Kept with your name, for good." {...props} />
);

/** A comma marks thousands to some people and decimals to others, so it is refused. */
export const QuantityField = (props: Partial<TextProps>): ReactNode => (
  <TextField
    label="Quantity"
    name="quantity"
    required
    inputMode="decimal"
    pattern="\d+(\.\d+)?"
    title="Digits with a point for decimals and no commas, such as 11900.5"
    {...props}
  />
);

export type Option = string | readonly [value: string, label: string];
type SelectProps = Labelled & ComponentProps<'select'> & { options: readonly Option[] };

export const SelectField = ({ label, hint, bare, options, ...rest }: SelectProps): ReactNode => (
  <Field {...{ label, hint, bare }}>
    {(control) => (
      <select {...control} {...rest}>
        {options
          .map((option) => (typeof option === 'string' ? [option, option] : option))
          .map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
      </select>
    )}
  </Field>
);

export const Checkbox = ({ label, ...rest }: { label: ReactNode } & ComponentProps<'input'>): ReactNode => (
  <label className="check">
    <input type="checkbox" {...rest} />
    <span>{label}</span>
  </label>
);

/** Reports what was typed once the typing pauses. */
export function SearchField(props: { label: string; value?: string; onSearch(text: string): void }): ReactNode {
  const [text, setText] = useState(props.value ?? '');
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  return (
    <TextField
      bare
      type="search"
      label={props.label}
      placeholder={props.label}
      value={text}
      onChange={({ target: { value } }) => {
        setText(value);
        clearTimeout(timer.current);
        timer.current = setTimeout(props.onSearch, 250, value.trim());
      }}
    />
  );
}
