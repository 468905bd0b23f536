import type { DraftEdit } from './protocol';

/** Makes a panel's edit as if the user had typed it, so that Undo takes it back. */
export function editDraft(
  box: HTMLTextAreaElement,
  { mode, text }: DraftEdit,
  setDraft: (draft: string) => void,
): void {
  const { value, selectionStart, selectionEnd } = box;
  const ranges = {
    replace: [0, value.length],
    append: [value.length, value.length],
    'insert-at-cursor': [selectionStart, selectionEnd],
  } as const;
  const [start, end] = ranges[mode];

  const focused = document.activeElement;
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, end);
  // It types into whatever has the focus, which an open dialog keeps.
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- No newer API adds to the undo history.
  const typed = document.activeElement === box && document.execCommand('insertText', false, text);
  if (!typed) setDraft(value.slice(0, start) + text + value.slice(end));
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}
