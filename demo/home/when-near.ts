/** Calls back once, when the element comes within `margin` of the window. A visitor who never gets there pays nothing. */
export function whenNear(element: Element, margin: string, callback: () => void): void {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.at(-1)!.isIntersecting) return;
      observer.disconnect();
      callback();
    },
    { rootMargin: margin },
  );
  observer.observe(element);
}
