// A small shop: a print flies into its cart, and a card becomes the print's own page.
import { fly, preloadFlights } from './flights.js';
import { whenNear } from './when-near.js';

function offerAdding(product: Element, cart: HTMLElement): void {
  const count = cart.querySelector('output')!;
  product.querySelector('.add')!.addEventListener('click', async () => {
    const picture = product.querySelector('img')!;
    await fly(({ transfer }, motion) =>
      transfer(picture, cart, { keep: true, absorb: true, duration: 1, motion }),
    );
    count.value = `${Number(count.value) + 1}`;
  });
}

function fill(page: HTMLElement, card: HTMLElement): void {
  const [shown, source] = [page, card].map((each) => each.querySelector('img')!);
  Object.assign(shown, { src: source.src, alt: card.dataset.alt });
  page.querySelector('h3')!.textContent = card.querySelector('strong')!.textContent;
  page.querySelector('.about')!.textContent = card.dataset.about!;
}

function offerOpening(list: HTMLElement, page: HTMLElement): void {
  const back = page.querySelector<HTMLElement>('.back')!;
  let opened: HTMLElement | undefined;
  const travel = async (from: HTMLElement, to: HTMLElement, focused: HTMLElement): Promise<void> => {
    const change = (): HTMLElement => {
      list.inert = to === page;
      page.hidden = to !== page;
      return to;
    };
    await fly(({ transfer }, motion) => transfer(from, change, { duration: 1, motion }));
    focused.focus({ preventScroll: true });
  };
  const close = (): void => {
    if (opened) travel(page, opened, opened.querySelector('.open')!);
    opened = undefined;
  };
  for (const card of list.querySelectorAll('li')) {
    card.querySelector('.open')!.addEventListener('click', () => {
      if (opened) return;
      fill(page, (opened = card));
      travel(card, page, back);
    });
  }
  back.addEventListener('click', close);
  page.addEventListener('keydown', ({ key }) => key === 'Escape' && close());
}

export function openShop(shop: HTMLElement): void {
  const [cart, list, page] = ['.cart', 'ul', 'article'].map((part) => shop.querySelector<HTMLElement>(part)!);
  for (const product of [...list.children, page]) offerAdding(product, cart);
  offerOpening(list, page);
  whenNear(list, '200px', preloadFlights);
}
