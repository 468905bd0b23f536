'use client';

import { EyeIcon, EyeOffIcon } from 'lucide-react';
import { useId, useState, type ComponentProps, type SubmitEventHandler, type ReactNode } from 'react';
import { useT } from '@/components/i18n/use-t';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { Input } from '@/components/ui/input';
import { Label } from '@/components/ui/label';
import { signInMessages } from './messages';

type FieldProps = ComponentProps<'input'> & { label: string; hint?: string };

/** `children` are laid over the input's end, and `className` goes on the whole field. */
export function Field({ label, hint, className, children, ...props }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={cn('space-y-2', className)}>
      <Label htmlFor={id}>{label}</Label>
      <div className="relative">
        <Input id={id} aria-describedby={hint && `${id}-hint`} className={cn(children && 'pr-10')} {...props} />
        {children}
      </div>
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted-foreground">
          {hint}
        </p>
      )}
    </div>
  );
}

export function EmailField(props: Partial<FieldProps>): ReactNode {
  const t = useT(signInMessages);
  return (
    <Field label={t('email')} name="email" type="email" autoComplete="username" maxLength={254} required {...props} />
  );
}

export function PasswordField(props: FieldProps): ReactNode {
  const t = useT(signInMessages);
  const [shown, setShown] = useState(false);
  return (
    <Field
      type={shown ? 'text' : 'password'}
      autoComplete="current-password"
      autoCapitalize="none"
      spellCheck={false}
      required
      {...props}
    >
      <Button
        type="button"
        variant="ghost"
        size="icon-sm"
        className="absolute top-1 right-1"
        aria-label={t('reveal')}
        aria-pressed={shown}
        onClick={() => setShown(!shown)}
      >
        {shown ? <EyeOffIcon /> : <EyeIcon />}
      </Button>
    </Field>
  );
}

/** Not `maxLength`, which would cut a pasted password without a word. */
export function NewPasswordField(props: FieldProps): ReactNode {
  const t = useT(signInMessages);
  const rule = t('passwordRule');
  return (
    <PasswordField name="password" autoComplete="new-password" pattern=".{8,128}" title={rule} hint={rule} {...props} />
  );
}

/**
 * Hands on the fields that are filled in, unless the form is `busy`. Its button then stays focusable, with
 * `aria-disabled`, because disabling it would drop the keyboard's place.
 */
export function submitting(
  busy: boolean,
  send: (values: Record<string, string>, form: HTMLFormElement) => void,
): SubmitEventHandler<HTMLFormElement> {
  return (event) => {
    event.preventDefault();
    const entries = [...new FormData(event.currentTarget)];
    const filled = entries.flatMap(([name, value]) =>
      value && typeof value === 'string' ? [[name, value] as const] : [],
    );
    if (!busy) send(Object.fromEntries(filled), event.currentTarget);
  };
}
