// The lasting changes that a call makes to the page's elements.

/** Clears what hides an element that is to arrive. Returns a function that undoes that. */
export function reveal(element: HTMLElement): () => void {
  const { hidden, style } = element;
  const { visibility } = style;
  element.removeAttribute('hidden');
  if (visibility === 'hidden') style.visibility = '';
  return () => {
    element.hidden = hidden;
    style.visibility = visibility;
  };
}

export function takeAway(element: HTMLElement, removes: boolean): void {
  // A modal dialog that is merely hidden would keep the rest of the page from being clicked.
  for (const dialog of element.querySelectorAll('dialog')) dialog.close();
  const isDialog = element.localName === 'dialog';
  if (isDialog) (element as HTMLDialogElement).close();
  if (removes) element.remove();
  else if (!isDialog) element.style.visibility = 'hidden';
}

export function holdsFocus(element?: Element): boolean {
  return !!element?.contains((element.getRootNode() as Document).activeElement);
}

/** Gives the focus to the first of these that can take it, so that the keyboard goes on from there. */
export function focusOneOf(elements: (Element | null | undefined)[]): void {
  for (const element of elements as HTMLElement[]) {
    if (!element) continue;
    const needsIndex = element.tabIndex < 0 && !element.hasAttribute('tabindex');
    const restore = (): unknown => needsIndex && element.removeAttribute('tabindex');
    if (needsIndex) element.tabIndex = -1;
    element.focus({ preventScroll: true });
    if (holdsFocus(element)) return element.addEventListener('blur', restore, { once: true });
    restore();
  }
}
