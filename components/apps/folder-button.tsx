import { FolderOpenIcon } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { type PickedFolder, toPickedFolder } from './picked-folder';

type Props = { folder: PickedFolder | undefined; onPick: (folder: PickedFolder) => void };

export function FolderButton({ folder, onPick }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        type="button"
        variant="outline"
        className="w-full justify-start gap-2 font-normal"
        aria-label={folder && `${folder.name}: choose a folder again`}
        onClick={() => input.current?.click()}
      >
        <FolderOpenIcon className="text-muted-foreground" />
        <span className="truncate">{folder?.name ?? 'Choose a folder…'}</span>
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        {...{ webkitdirectory: '' }}
        onChange={({ target }) => {
          if (target.files?.length) onPick(toPickedFolder(target.files));
          // Otherwise choosing the same folder again, after a fix, would be no change.
          target.value = '';
        }}
      />
    </>
  );
}
