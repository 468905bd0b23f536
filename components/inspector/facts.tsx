import type { ReactNode } from 'react';
import { CopyButton } from '@/components/ui/copy-button';
import type { CallReport } from '@/server/inspector/types';
import { fromNow, toMillisecond, toSecond } from './format';
import { Section } from './section';
import { NO_FILTERS, type View } from './use-view';
import { ViewLink } from './view-link';

const LIST = 'divide-y rounded-xl border bg-card text-xs';

function Fact({ name, children }: { name: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="grid min-h-8 grid-cols-[6.5rem_minmax(0,1fr)] items-center gap-2 pr-1 pl-3 wrap-anywhere">
      <dt className="text-muted-foreground">{name}</dt>
      <dd className="flex items-center justify-between gap-2 py-0.5">{children}</dd>
    </div>
  );
}

/** With `filter`, the value links to the operations that share it. */
function Id({ name, value, filter }: { name: string; value: string | null; filter?: keyof View }): ReactNode {
  if (value === null) return null;
  const text = <bdi className="font-mono">{value}</bdi>;
  return (
    <Fact name={name}>
      {filter ? (
        <ViewLink
          change={{ ...NO_FILTERS, call: undefined, [filter]: value }}
          className="underline decoration-input underline-offset-2"
        >
          {text}
        </ViewLink>
      ) : (
        text
      )}
      <CopyButton value={value} label={`Copy ${name.toLowerCase()}`} />
    </Fact>
  );
}

export function Binding({ call }: { call: CallReport }): ReactNode {
  return (
    <Section title="Binding" aside={call.installation?.uninstalled && 'The app is no longer installed'}>
      <dl className={LIST}>
        <Id name="Operation" value={call.operationId} />
        <Id name="Tool call" value={call.toolCallId} />
        <Id name="Run" value={call.runId} filter="q" />
        <Id name="Conversation" value={call.conversationId} filter="q" />
        <Id name="Tool" value={call.toolName} filter="tool" />
        <Id name="App" value={call.appId} filter="app" />
        <Id name="Installation" value={call.installationId} />
        <Id name="Environment" value={call.environment} filter="env" />
        <Id name="User" value={call.userId} />
      </dl>
    </Section>
  );
}

function Expiry({ time, now }: { time: string; now: string }): ReactNode {
  return (
    <time dateTime={time} title={toMillisecond(time)}>
      {Date.parse(time) > Date.parse(now) ? 'Expires' : 'Expired'} {fromNow(time, now)}{' '}
      <span className="whitespace-nowrap text-muted-foreground">({toSecond(time)})</span>
    </time>
  );
}

export function Expiries({ call: { tokens, deadlineAt, installation, now } }: { call: CallReport }): ReactNode {
  if (!installation) return null;
  return (
    <Section title="Tokens and deadline">
      <dl className={LIST}>
        <Fact name="Delegated token">
          <Expiry time={tokens.delegatedUntil} now={now} />
        </Fact>
        {tokens.jobs.map(({ jobId, expiresAt }, index) => (
          <Fact key={index} name="Job token">
            <span className="py-1">
              <bdi className="block font-mono">{jobId}</bdi>
              <Expiry time={expiresAt} now={now} />
            </span>
            <CopyButton value={jobId} label="Copy job id" />
          </Fact>
        ))}
        {tokens.jobs.length === 0 && <Fact name="Job token">None was issued</Fact>}
        <Fact name="App's deadline">{deadlineAt ? <Expiry time={deadlineAt} now={now} /> : 'None was set'}</Fact>
      </dl>
    </Section>
  );
}
