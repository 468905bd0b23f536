'use client';

import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { Composer } from '@/components/composer/composer';
import { useOutbox } from '@/components/composer/use-outbox';
import { useT } from '@/components/i18n/use-t';
import { AppLink, conversationPath } from '@/components/shell/app-link';
import { Notice } from '@/components/shell/notice';
import { PageHeader } from '@/components/shell/page';
import { errorCode } from '@/components/trpc/errors';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { EnvironmentBadge, EnvironmentPicker, useChosenEnvironment } from './environment';
import { chatMessages } from './messages';
import { ModelBadge } from './model-badge';
import { rowsOf } from './rows';
import { TranscriptView } from './transcript';
import { isLive } from './transcript-state';
import { useConversation } from './use-conversation';
import { Greeting, Suggestions } from './welcome';

export function Chat({ conversationId, isNew }: { conversationId: string; isNew: boolean }): ReactNode {
  const t = useT(chatMessages);
  // The id under which the first message was accepted. A resend keeps the id of its first try, so it may be another.
  const [startedAs, setStartedAs] = useState<string>();
  const exists = !isNew || startedAs === conversationId;
  const { transcript, error, loadOlder } = useConversation(conversationId, exists);
  const chosen = useChosenEnvironment();
  const environment = transcript?.environment ?? chosen;
  const outbox = useOutbox({ conversationId, exists, environment, transcript, onStarted: setStartedAs });

  useEffect(() => {
    if (startedAs) history.replaceState(null, '', conversationPath(startedAs));
  }, [startedAs]);

  // What is sent to a live run will appear in the queue instead.
  const rows = useMemo(
    () => rowsOf(transcript, transcript && isLive(transcript) ? [] : outbox.outgoing),
    [transcript, outbox.outgoing],
  );
  const empty = !exists && rows.length === 0;

  if (error) {
    const missing = errorCode(error) === 'NOT_FOUND' || errorCode(error) === 'BAD_REQUEST';
    return (
      <>
        <PageHeader title={t('chat')} />
        <Notice title={t(missing ? 'missing' : 'unreadable')} description={missing ? t('missingHint') : error.message}>
          <Button asChild>
            <AppLink href="/">{t('startNew')}</AppLink>
          </Button>
        </Notice>
      </>
    );
  }
  return (
    <>
      <PageHeader title={transcript?.title ?? t(isNew ? 'newChat' : 'chat')}>
        {empty ? <EnvironmentPicker /> : transcript && <EnvironmentBadge environment={environment} />}
        <ModelBadge />
      </PageHeader>
      <div className={cn('flex min-h-0 flex-1 flex-col', empty && 'overflow-y-auto')}>
        {empty ? (
          <Greeting />
        ) : (
          <TranscriptView
            conversationId={conversationId}
            environment={environment}
            transcript={transcript}
            rows={rows}
            loadOlder={loadOlder}
          />
        )}
        <Composer
          conversationId={conversationId}
          exists={exists}
          environment={environment}
          transcript={transcript}
          outbox={outbox}
        />
        {empty && <Suggestions environment={environment} onPick={outbox.send} />}
      </div>
    </>
  );
}
