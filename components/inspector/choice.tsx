import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from '@/components/ui/select';

// Radix has no empty value, and no name can hold a line break.
const ANY = '\n';

type ChoiceProps<Value extends string> = {
  label: string;
  /** The name of choosing nothing, if that is allowed. */
  any?: string;
  value: Value | undefined;
  options: (readonly [Value, string])[];
  onChange: (value: Value | undefined) => void;
};

export function Choice<Value extends string>({ label, any, value, options, onChange }: ChoiceProps<Value>): ReactNode {
  return (
    <Select value={value ?? ANY} onValueChange={(next) => onChange(options.find(([option]) => option === next)?.[0])}>
      <SelectTrigger
        aria-label={label}
        className={cn(
          'h-8 max-w-48 px-2.5 text-xs md:text-xs',
          any && (value ? 'border-ring' : 'text-muted-foreground'),
        )}
      >
        <SelectValue />
      </SelectTrigger>
      <SelectContent lang="en">
        {any && <SelectItem value={ANY}>{any}</SelectItem>}
        {options.map(([option, name]) => (
          <SelectItem key={option} value={option}>
            {name}
          </SelectItem>
        ))}
      </SelectContent>
    </Select>
  );
}

export const PERIOD_OPTIONS = [
  ['1h', 'Last hour'],
  ['24h', 'Last 24 hours'],
  ['7d', 'Last 7 days'],
  ['30d', 'Last 30 days'],
] as const;
