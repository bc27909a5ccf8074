import { extras } from '../load-extras.js';
import type { Control } from './control.js';
import type { Engine } from './engine.js';
import { sizeOf } from './size.js';
import { styles } from './styles.js';

type Attributes = Record<string, string | number | boolean | null | undefined>;

/** `false`, `null` and `undefined` take an attribute off. */
function dress<E extends Element>(element: E, attributes: Attributes): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
  return element;
}

function make(tag: string, attributes: Attributes = {}, ...children: Node[]): HTMLElement {
  const element = dress(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

function hold(holder: HTMLElement, child?: HTMLElement): HTMLElement {
  if (child !== (holder.firstChild ?? undefined)) holder.replaceChildren(...(child ? [child] : []));
  return holder;
}

function nameOf({ settings, sources, stage, current, host }: Engine): string {
  if (host.hasAttribute('alt')) return settings.alt;
  const child = sources.media[sources.usesMedia ? Math.max(stage.all.indexOf(current), 0) : 0];
  return settings.text || (child?.getAttribute('alt') ?? child?.getAttribute('aria-label') ?? '');
}

/** The shadow tree. Its shape is fixed, so it needs no template. */
export class View {
  readonly #engine: Engine;
  readonly #sizer = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  readonly #alt = make('span', { part: 'alt' });
  readonly #media = make('div', { inert: '' }, make('slot'));
  readonly #blocks = make('div', { class: 'picture' });
  readonly #picture = make('div', { class: 'picture' });
  /** A copy of the child image: our styles can't reach one that is wrapped in <picture> or <p>. */
  readonly #mirror = make('img');
  #control?: Control;
  #sheet?: CSSStyleSheet;
  #rules = '';
  /** The visitor has seen blocks, or saw the child image before our script ran. */
  #hasShown: boolean;
  readonly box = make(
    'div',
    { class: 'box' },
    ...[0, 1, 2, 3].map(() => make('i')),
    this.#media,
    this.#picture,
    this.#blocks,
  );
  readonly #frame = make('div', { class: 'frame' }, this.box);

  constructor(engine: Engine, wasInPage: boolean) {
    this.#engine = engine;
    this.#hasShown = wasInPage && !!engine.host.querySelector('img');
    engine.host.shadowRoot!.append(this.#sizer, this.#alt, this.#frame);
  }

  render(): void {
    const { settings, stage, trigger } = this.#engine;
    const isReady = stage.status === 'ready';
    const isError = stage.status === 'error';
    const { width, rules } = sizeOf(this.#engine);
    if (extras && settings.controls) this.#control ??= new extras.Control(this.#engine);
    this.#style(`${styles}${this.#control?.styles ?? ''}:host{${rules}}.box *{object-fit:${settings.fit}}`);
    this.#hasShown ||= isReady;
    dress(this.#sizer, { width, height: 0, 'aria-hidden': true });

    const isFocusable =
      isReady && (trigger?.kind === 'hover' || trigger?.kind === 'click') && !trigger.control;
    const isButton = isFocusable && trigger.kind === 'click';
    const name = nameOf(this.#engine) || (isFocusable && settings.playLabel);
    const role = !!name && (isButton ? 'button' : 'img');
    dress(this.box, {
      role,
      'aria-label': name,
      'aria-hidden': !name,
      'aria-pressed': isButton && `${trigger.isAway}`,
      tabindex: isFocusable && 0,
    });
    dress(this.#alt, { hidden: !isError, 'aria-hidden': true }).textContent = (isError && name) || '';
    this.#showPicture();
    this.#control?.render(this.#frame);
  }

  /** Unlike a style attribute, a sheet passes any CSP and yields to the page's own CSS. */
  #style(rules: string): void {
    const { shadowRoot, ownerDocument } = this.#engine.host;
    const sheets = shadowRoot!.adoptedStyleSheets;
    // A move to another document drops the sheets of the last.
    if (!sheets.includes(this.#sheet!) && ownerDocument.defaultView) {
      sheets.unshift((this.#sheet = new ownerDocument.defaultView.CSSStyleSheet()));
      this.#rules = '';
    }
    if (rules !== this.#rules) this.#sheet?.replaceSync((this.#rules = rules));
  }

  #showPicture(): void {
    const { stage, sources, animator, trigger, effects, viewport, current, restsOnImage } = this.#engine;
    const { status } = stage;
    const { isPrinting } = viewport;
    const showsBlocks = status === 'ready' && !restsOnImage && !(isPrinting && current?.poster);
    // An opening that starts from afar must not flash the finished picture first.
    const isWithheld =
      status === 'loading' &&
      !this.#hasShown &&
      (trigger?.isScattered ?? /assemble|gather/.test(`${effects}`));
    const showsPoster = !showsBlocks && status !== 'error' && (!isWithheld || isPrinting);
    const showsMedia =
      showsPoster && sources.usesMedia && stage.shown.length < 2 && sources.media[0]?.localName !== 'img';
    dress(this.#media, { class: showsMedia ? 'media poster' : 'media' });

    // WebKit drops a frame that was drawn outside the page, so the canvas waits in it, hidden.
    hold(this.#blocks, animator.canvas).hidden = !showsBlocks;
    hold(this.#picture, showsPoster && !showsMedia ? this.#poster() : undefined);
  }

  #poster(): HTMLElement | undefined {
    const { current, sources } = this.#engine;
    const image = sources.loadedImage;
    const poster =
      current?.poster ??
      (image && dress(this.#mirror, { crossorigin: image.crossOrigin, src: image.currentSrc }));
    return poster && dress(poster, { part: 'poster', alt: '' });
  }
}
