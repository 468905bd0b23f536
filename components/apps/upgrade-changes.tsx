import { TriangleAlertIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Alert, AlertDescription } from '@/components/ui/alert';
import { Badge } from '@/components/ui/badge';
import type { Changes, Upgrade } from '@/server/apps/preview';
import type { AppSummary } from '@/server/apps/summary';
import { Section } from './app-details';
import { counted } from './words';

const KINDS = {
  added: { label: 'Added', variant: 'success' },
  removed: { label: 'Removed', variant: 'destructive' },
  changed: { label: 'Changed', variant: 'info' },
} as const;

type Change = { kind: keyof Changes; noun: string; name: string };

function listChanges({ from, grants, tools, skills, ui }: Upgrade, to: AppSummary): Change[] {
  const named = Object.entries({ grant: grants, tool: tools, skill: skills, view: ui }).flatMap(([noun, changes]) =>
    (Object.keys(KINDS) as Change['kind'][]).flatMap((kind) => changes[kind].map((name) => ({ kind, noun, name }))),
  );
  if (from.baseUrl === to.baseUrl) return named;
  return [{ kind: 'changed', noun: 'address', name: `${from.baseUrl ?? 'none'} → ${to.baseUrl ?? 'none'}` }, ...named];
}

const mayComplete = ({ grants }: AppSummary): boolean => grants.some(({ allows }) => allows === 'complete');

export function UpgradeChanges({ upgrade, to }: { upgrade: Upgrade; to: AppSummary }): ReactNode {
  const { from, pending } = upgrade;
  const changes = listChanges(upgrade, to);
  const waiting = counted(pending, 'pending operation');
  return (
    <Section title={`Changes from the installed version, ${from.version}`}>
      {changes.length === 0 && (
        <p className="text-sm">It declares the same address, grants, tools, skills and views.</p>
      )}
      <ul className="space-y-1.5 empty:hidden">
        {changes.map(({ kind, noun, name }) => (
          <li key={`${noun} ${name}`} className="flex items-baseline gap-2 text-sm">
            <Badge variant={KINDS[kind].variant} className="w-18 justify-center">
              {KINDS[kind].label}
            </Badge>
            <span className="min-w-0 wrap-anywhere">
              {noun} <code className="text-xs">{name}</code>
            </span>
          </li>
        ))}
      </ul>
      {pending > 0 && mayComplete(to) && <p className="text-sm text-muted-foreground">Its {waiting} will carry on.</p>}
      {pending > 0 && !mayComplete(to) && (
        <Alert variant="pending">
          <TriangleAlertIcon />
          <AlertDescription>
            This version lacks the grant to complete its {waiting}, which will wait until expiry.
          </AlertDescription>
        </Alert>
      )}
    </Section>
  );
}
