import { SearchIcon } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { Input } from '@/components/ui/input';
import { SEARCH_ID } from './use-shortcuts';
import { changeView } from './use-view';

const TYPING_PAUSE_MS = 200;

/** It keeps its own text while it has the focus: the URL follows a moment later, and must not undo newer typing. */
export function SearchBox({ value = '' }: { value?: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  useEffect(() => {
    const box = input.current;
    if (box && timer.current === undefined && box.value.trim() !== value) box.value = value;
  }, [value]);
  useEffect(() => () => clearTimeout(timer.current), []);

  function searchSoon(text: string): void {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      timer.current = undefined;
      changeView({ q: text.trim() }, value ? 'replaceState' : 'pushState');
    }, TYPING_PAUSE_MS);
  }

  return (
    <div className="relative">
      <SearchIcon className="pointer-events-none absolute top-2.5 left-3 size-4 text-muted-foreground" />
      <Input
        ref={input}
        id={SEARCH_ID}
        type="search"
        aria-label="Search by id"
        aria-keyshortcuts="/"
        placeholder="Operation, job, run or conversation id"
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        maxLength={400}
        className="pl-9"
        onChange={({ target }) => searchSoon(target.value)}
      />
    </div>
  );
}
