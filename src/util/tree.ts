/** The element and then its ancestors, in the tree that is laid out, through shadow roots and slots. */
export function selfAndAncestors(element: Element): Element[] {
  const boxes: Element[] = [];
  let node: Element | undefined = element;
  do boxes.push(node);
  while ((node = node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host));
  return boxes;
}
