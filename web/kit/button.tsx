import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'react-router';
import { Icon, type IconName } from './icon.tsx';

export interface Look {
  variant?: 'primary' | 'quiet' | 'danger';
  small?: boolean;
  icon?: IconName;
}

const classOf = (variant: Look['variant'], small: boolean | undefined): string =>
  ['button', variant, small && 'small'].filter(Boolean).join(' ');

type ButtonProps = Look & ComponentProps<'button'> & { busy?: boolean };

/** One that sends something, which is a form's or any that can be `busy`, takes a double click as one. */
export function Button({ variant, small, icon, busy, disabled, onClick, children, ...rest }: ButtonProps): ReactNode {
  const sends = busy !== undefined || rest.type === 'submit';
  return (
    <button
      type="button"
      className={classOf(variant, small)}
      disabled={disabled || busy}
      aria-busy={busy}
      onClick={(event) => (sends && event.detail > 1 ? event.preventDefault() : onClick?.(event))}
      {...rest}
    >
      {busy ? <span className="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export const LinkButton = ({
  variant,
  small,
  icon,
  children,
  ...rest
}: Look & ComponentProps<typeof Link>): ReactNode => (
  <Link className={classOf(variant, small)} {...rest}>
    {icon && <Icon name={icon} />}
    {children}
  </Link>
);

export const DownloadButton = ({ variant, small, children, ...rest }: Look & ComponentProps<'a'>): ReactNode => (
  <a className={classOf(variant, small)} download {...rest}>
    <Icon name="download" />
    {children}
  </a>
);
