import { type ReactNode, useRef, useState } from 'react';
import { Button, type Look } from './button.tsx';
import { Icon } from './icon.tsx';

interface FileButtonProps extends Look {
  onFiles(files: File[]): void;
  multiple?: boolean;
  folder?: boolean;
  /** On a phone it opens the camera. */
  camera?: boolean;
  busy?: boolean;
  children: string;
}

export function FileButton({ onFiles, multiple, folder, camera, children, ...look }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...look} onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input
        ref={input}
        hidden
        type="file"
        aria-label={children}
        multiple={multiple}
        {...(folder && { webkitdirectory: '' })}
        {...(camera && { accept: 'image/jpeg,image/png', capture: 'environment' as const })}
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          target.value = '';
          if (files.length > 0) onFiles(files);
        }}
      />
    </>
  );
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder is listed in batches, until one is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const each of batch) files.push(...(await filesIn(each)));
  }
}

async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const dropped = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(dropped)).flat();
}

/** Takes files and folders. Listing a folder can fail, so they come as a promise. */
export function FileDrop(props: { onFiles(files: Promise<File[]>): void; children?: ReactNode }): ReactNode {
  const [over, setOver] = useState(false);
  const chosen = (files: File[]): void => props.onFiles(Promise.resolve(files));
  return (
    <section
      aria-label="Drop files here"
      className={over ? 'drop over' : 'drop'}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        props.onFiles(droppedFiles(event.dataTransfer));
      }}
    >
      <Icon name="upload" />
      <div>
        <strong>Drop files, folders, zips or saved mails here</strong>
        <p className="muted">{props.children}</p>
      </div>
      <div className="row">
        <FileButton multiple onFiles={chosen}>
          Choose files
        </FileButton>
        <FileButton folder onFiles={chosen}>
          Choose a folder
        </FileButton>
      </div>
    </section>
  );
}
