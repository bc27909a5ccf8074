/** Each button in the container gives its `data-` values to the picture there, as attributes. */
export function offerChoices(container: Element): void {
  const element = container.querySelector('pixel-blocks')!;
  const buttons = container.querySelectorAll('button');
  for (const button of buttons) {
    button.addEventListener('click', () => {
      for (const [name, value] of Object.entries(button.dataset)) element.setAttribute(name, value!);
      for (const other of buttons) other.setAttribute('aria-pressed', `${other === button}`);
    });
  }
}
