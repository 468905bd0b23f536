import { useRouter } from 'next/navigation';
import { useEffect, useEffectEvent, useRef } from 'react';
import { useT } from '@/components/i18n/use-t';
import { trpc } from '@/components/trpc/client';
import type { WaitingOnYou } from '@/server/conversations/types';
import { conversationPath } from './app-link';
import { shellMessages } from './messages';
import { useStored, writeStored } from './stored';
import { useVisible } from './use-visible';

const KEY = 'notify';
/** Every tab that is on screen shares this lock, so a hidden one can tell that the user is already looking. */
const WATCHING_LOCK = 'fermata:watching';

type Item = WaitingOnYou['items'][number];

/** Browsers offer notifications and locks only on https and loopback. */
export const canNotify = (): boolean => isSecureContext && 'Notification' in window;

export function useNotificationsOn(): boolean {
  return useStored(KEY) === 'on' && canNotify() && Notification.permission === 'granted';
}

/** False if the browser refused. */
export async function switchNotifications(on: boolean): Promise<boolean> {
  if (on && (await Notification.requestPermission()) !== 'granted') return false;
  writeStored(KEY, on ? 'on' : null);
  return true;
}

/** One item for each conversation that no longer waits on anything that it waited on before. */
export function clearedConversations(before: Item[], after: Item[]): Item[] {
  const pending = new Set(after.map(({ toolCallId }) => toolCallId));
  const stillWaiting = new Set(
    before.filter(({ toolCallId }) => pending.has(toolCallId)).map((item) => item.conversationId),
  );
  const cleared = before.filter(({ conversationId }) => !stillWaiting.has(conversationId));
  return [...new Map(cleared.map((item) => [item.conversationId, item])).values()];
}

/** If the viewer has opted in, tells them when a run goes on while no tab of Fermata is on screen. */
export function useResumeNotifications(items: Item[] | undefined): void {
  const t = useT(shellMessages);
  const router = useRouter();
  const { client } = trpc.useUtils();
  const on = useNotificationsOn();
  const visible = useVisible();
  const previous = useRef<Item[]>([]);

  useEffect(() => {
    if (!on || !visible) return;
    let release = (): void => {};
    const untilHidden = new Promise<void>((resolve) => (release = resolve));
    void navigator.locks.request(WATCHING_LOCK, { mode: 'shared' }, () => untilHidden);
    return release;
  }, [on, visible]);

  const notify = useEffectEvent(async ({ conversationId, toolCallId }: Item): Promise<void> => {
    if (!on || visible) return;
    const { held } = await navigator.locks.query();
    if (held?.some(({ name }) => name === WATCHING_LOCK)) return;
    // An item also leaves the list when its run is stopped, or when newer ones crowd it out.
    const [{ run, title }, call] = await Promise.all([
      client.conversations.get.query({ conversationId }),
      client.conversations.toolCall.query({ conversationId, toolCallId }),
    ]);
    if (run.status === 'stopped' || call.status === 'pending') return;
    // The tag makes one notification of those from several hidden tabs.
    const notification = new Notification(t('resumed'), {
      body: title,
      tag: conversationId,
      icon: '/apple-touch-icon.png',
    });
    notification.onclick = () => {
      focus();
      router.push(conversationPath(conversationId));
      notification.close();
    };
  });

  useEffect(() => {
    if (!items) return;
    // A deleted conversation fails the check, and a phone's browser refuses the constructor. Neither needs a word.
    for (const item of clearedConversations(previous.current, items)) notify(item).catch(() => {});
    previous.current = items;
  }, [items]);
}
