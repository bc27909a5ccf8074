import { warn } from '../util/failure.js';

const reportedIds = new WeakMap<Element, string>();

/** Warns once if there is no such element, but not while it may yet be parsed. */
export function findTriggerTarget(subject: Element, triggerTarget: string, isReady: boolean): Element | null {
  const { ownerDocument } = subject;
  const id = triggerTarget.trim().replace(/^#/, '');
  const root = subject.getRootNode() as Partial<Document>;
  const target = id ? (root.getElementById?.(id) ?? ownerDocument.getElementById(id)) : null;
  if (
    id &&
    !target &&
    isReady &&
    ownerDocument.readyState === 'complete' &&
    reportedIds.get(subject) !== id
  ) {
    reportedIds.set(subject, id);
    warn(`trigger-target ignores "${id.slice(0, 80)}", as no element has that id.`);
  }
  return target;
}
