import type { ComponentProps, ReactNode } from 'react';
import { changed, changeView, hrefOf, useView, type View } from './use-view';

/** A real link, for a new tab or to copy, whose plain click only changes the view. */
export function ViewLink({ change, ...props }: ComponentProps<'a'> & { change: View }): ReactNode {
  const view = useView();
  return (
    <a
      href={hrefOf(changed(view, change))}
      onClick={(event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
        event.preventDefault();
        changeView(change);
      }}
      {...props}
    />
  );
}
