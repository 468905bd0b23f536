import { dequal } from 'dequal';
import { useSyncExternalStoreWithSelector } from 'use-sync-external-store/with-selector';
import type { PendingToolResult } from '@/server/conversations/types';
import type { DraftEdit } from '../protocol';
import type { PageLink } from './page-link';

/** The draft is plain text, so a reference goes in as its `fallbackText`. */
type ContentNode = { kind: 'text'; text: string } | { kind: 'app-reference'; fallbackText: string };

type Composer = {
  pendingToolResults: PendingToolResult[];
  value: string;
  content: ContentNode[];
  references: never[];
  applyEdit(edit: { mode: DraftEdit['mode']; content: ContentNode[] }): void;
  focus(): void;
};

type UseComposer = (selector?: (composer: Composer) => unknown) => unknown;

export function createUseComposer(page: PageLink): UseComposer {
  const applyEdit: Composer['applyEdit'] = ({ mode, content }) => {
    const text = content.map((node) => (node.kind === 'text' ? node.text : node.fallbackText)).join('');
    page.send({ type: 'edit', edit: { mode, text } });
  };
  const focus = (): void => page.send({ type: 'focus' });
  let current: Composer | undefined;

  function snapshot(): Composer {
    const { pendingToolResults, draft: value = '' } = page.state();
    if (!pendingToolResults) throw new Error('useComposer works only in a composer-panel');
    if (current?.pendingToolResults !== pendingToolResults || current.value !== value) {
      current = {
        pendingToolResults,
        value,
        content: [{ kind: 'text', text: value }],
        references: [],
        applyEdit,
        focus,
      };
    }
    return current;
  }

  // An equal selection keeps its identity, so a selector that builds a new object cannot set off an effect loop.
  return function useComposer(selector = (composer) => composer) {
    return useSyncExternalStoreWithSelector(page.listen, snapshot, null, selector, dequal);
  };
}
