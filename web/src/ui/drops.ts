/** Takes files that are dropped anywhere on the page, which the browser would otherwise leave to show them. */
export function onFilesDropped(listener: (files: File[]) => void): void {
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.toggle('dragging', event.type === 'dragover');
    const files = [...event.dataTransfer.files];
    if (event.type === 'drop' && files.length > 0) listener(files);
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag);
}
