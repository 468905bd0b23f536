import { TriangleAlertIcon, XIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { trpc } from '@/components/trpc/client';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/input';
import { Choice, PERIOD_OPTIONS } from './choice';
import { SearchBox } from './search-box';
import { STATUSES } from './status';
import { changeView, isFiltered, NO_FILTERS, type View } from './use-view';

const DAY_MS = 86_400_000;

/** The chosen name is always offered, so that a link to one that has no operations still shows its filter. */
function named(names: string[], chosen: string | undefined): [string, string][] {
  return [...new Set([...names, ...(chosen ? [chosen] : [])])].sort().map((name) => [name, name]);
}

function TimeField({ label, name, view }: { label: string; name: 'from' | 'to'; view: View }): ReactNode {
  const time = view[name] && new Date(view[name]);
  const local = time && new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  return (
    <label className="flex items-center gap-1.5 text-xs text-muted-foreground">
      {label}
      <Input
        type="datetime-local"
        max="9999-12-31T23:59"
        className="h-8 w-auto px-2 text-xs text-foreground md:text-xs"
        defaultValue={local}
        onChange={({ target }) => {
          if (target.value) changeView({ [name]: new Date(target.value).toISOString() }, 'replaceState');
        }}
        onBlur={({ target }) => {
          if (!target.value && view[name]) changeView({ [name]: undefined });
        }}
      />
    </label>
  );
}

function chooseTime(choice: View['within'] | 'custom'): void {
  const yesterday = new Date(Date.now() - DAY_MS);
  yesterday.setHours(0, 0, 0, 0);
  changeView({
    within: choice === 'custom' ? undefined : choice,
    from: choice === 'custom' ? yesterday.toISOString() : undefined,
    to: undefined,
  });
}

export function Filters({ view }: { view: View }): ReactNode {
  const { data: tools = [] } = trpc.operations.tools.useQuery(undefined, { refetchInterval: 10_000 });
  const appIds = tools.map(({ appId }) => appId);
  const toolNames = tools.filter(({ appId }) => !view.app || appId === view.app).map(({ toolName }) => toolName);
  const customTime = !!(view.from ?? view.to);

  return (
    <div role="search" aria-label="Operations" className="space-y-2">
      <SearchBox value={view.q} />
      <div className="flex flex-wrap items-center gap-1.5">
        <Choice
          label="Status"
          any="Any status"
          value={view.status}
          options={[
            ...(['pending', 'completed', 'failed', 'cancelled', 'expired'] as const).map(
              (status) => [status, STATUSES[status].label] as const,
            ),
            ['refused', 'Deferral refused'],
          ]}
          onChange={(status) => changeView({ status })}
        />
        <Choice
          label="App"
          any="Any app"
          value={view.app}
          options={named(appIds, view.app)}
          onChange={(app) => changeView({ app, tool: undefined })}
        />
        <Choice
          label="Tool"
          any="Any tool"
          value={view.tool}
          options={named(toolNames, view.tool)}
          onChange={(tool) => changeView({ tool })}
        />
        <Choice
          label="Environment"
          any="Any environment"
          value={view.env}
          options={(['production', 'staging', 'development'] as const).map((env) => [env, env] as const)}
          onChange={(env) => changeView({ env })}
        />
        <Choice
          label="Time"
          any="Any time"
          value={customTime ? 'custom' : view.within}
          options={[...PERIOD_OPTIONS, ['custom', 'Between…']]}
          onChange={chooseTime}
        />
        {customTime && <TimeField label="From" name="from" view={view} />}
        {customTime && <TimeField label="To" name="to" view={view} />}
        <Button
          variant="outline"
          size="xs"
          className="h-8 font-normal text-muted-foreground aria-pressed:border-ring aria-pressed:bg-accent aria-pressed:text-foreground"
          aria-pressed={!!view.refused}
          onClick={() => changeView({ refused: view.refused ? undefined : '1' })}
        >
          <TriangleAlertIcon />
          Refused requests
        </Button>
        {isFiltered(view) && (
          <Button variant="ghost" size="xs" className="h-8" onClick={() => changeView(NO_FILTERS)}>
            <XIcon />
            Clear
          </Button>
        )}
      </div>
    </div>
  );
}
