// The shadow tree, and the element's natural size.
import { html, nothing, type TemplateResult } from 'lit';
import type { Engine } from './engine.js';

function loadedChild({ sources }: Engine): HTMLImageElement | undefined {
  const image = sources.media[0] as HTMLImageElement | undefined;
  return image?.naturalWidth ? image : undefined;
}

/** The width that the element has without CSS, and the rules for its host. */
export function sizeOf(engine: Engine): { width: number; rules: string } {
  const { settings, stage, sources, effects, isStill } = engine;
  const [child, image] = [sources.media[0], loadedChild(engine)];
  const stated = ['width', 'height'].map((name) => Number(child?.getAttribute(name)));
  const natural =
    stated.every(Boolean) && (sources.usesMedia || !stage.sizing?.width)
      ? stated
      : [stage.sizing?.width || image?.naturalWidth || 0, stage.sizing?.height || image?.naturalHeight || 0];
  const isModel = stage.sizing?.isModel;
  const [wide, tall] = [settings.width, settings.height].map((length) => +length || 0);
  const aspect = wide && tall ? wide / tall : isModel ? 4 / 3 : natural[0] / natural[1];
  const hasAspect = aspect > 0 && aspect < Infinity;
  const length = (value: number | string): string => (+value ? `${value}px` : `${value}`);
  const rules = [
    hasAspect && `aspect-ratio:auto ${aspect}`,
    settings.width ? `width:${length(settings.width)}` : isModel && !tall && 'width:100%',
    // With both, the height follows the ratio, so that a narrow page keeps the shape.
    settings.height && !(wide && tall) && `height:${length(settings.height)}`,
    // Lets a sideways finger stir the blocks, while the page still scrolls and zooms.
    effects.includes('magnet') && !isStill && 'touch-action:pan-y pinch-zoom',
  ];
  return {
    width: wide || (tall && hasAspect ? tall * aspect : natural[0]),
    rules: rules.filter(Boolean).join(';'),
  };
}

function nameOf({ settings, sources, stage, current, host }: Engine): string {
  if (host.hasAttribute('alt')) return settings.alt;
  const child = sources.media[sources.usesMedia ? Math.max(stage.all.indexOf(current), 0) : 0];
  return settings.text || (child?.getAttribute('alt') ?? child?.getAttribute('aria-label') ?? '');
}

function posterOf(engine: Engine): unknown {
  const poster = engine.current?.poster;
  poster?.setAttribute('part', 'poster');
  poster?.setAttribute('alt', '');
  // A copy, as our styles can't reach an image that is wrapped in <picture> or <p>.
  const image = loadedChild(engine);
  return (
    poster ??
    (image &&
      html`<img part="poster" alt="" crossorigin=${image.crossOrigin ?? nothing} src=${image.currentSrc} />`)
  );
}

function controlOf({ settings, host }: Engine): TemplateResult {
  const toggle = (event: Event): void => {
    // The click is the button's alone, not a link's round the element.
    event.preventDefault();
    event.stopPropagation();
    host.toggleAttribute('paused', !settings.paused);
  };
  const label = settings.paused ? settings.playLabel : settings.pauseLabel;
  const icon = settings.paused ? 'M8 5v14l11-7z' : 'M6 5h4v14H6zm8 0h4v14h-4z';
  return html`<button part="control" aria-label=${label} @click=${toggle}>
    <svg viewBox="0 0 24 24" aria-hidden="true"><path fill="currentColor" d=${icon} /></svg>
  </button>`;
}

/** `wasShowing`: the visitor saw the child image before our script ran. */
export function view(engine: Engine, width: number, wasShowing: boolean): TemplateResult {
  const { settings, stage, sources, animator, trigger, playback, viewport } = engine;
  const { status } = stage;
  const isReady = status === 'ready';
  const isPrinting = viewport.isPrinting && !!engine.current?.poster;
  const showsBlocks = isReady && !engine.restsOnImage && !isPrinting;
  // An opening that starts from afar must not flash the finished picture first.
  const isWithheld =
    status === 'loading' &&
    !animator.frames &&
    !wasShowing &&
    !playback.timeline.at(playback.progress).isHome;
  const showsPoster = !showsBlocks && status !== 'error' && (!isWithheld || viewport.isPrinting);
  const showsMedia =
    showsPoster && sources.usesMedia && stage.shown.length < 2 && sources.media[0]?.localName !== 'img';
  const isFocusable = isReady && (trigger.kind === 'hover' || trigger.kind === 'click') && !trigger.control;
  const isButton = isFocusable && trigger.kind === 'click';
  const name = nameOf(engine) || (isFocusable ? settings.playLabel : '');
  const hasRole = name && status !== 'error';

  return html`<svg class="sizer" width=${width} height="0" aria-hidden="true"></svg>${
      status === 'error'
        ? html`<span part="alt" role=${name ? 'img' : nothing} aria-label=${name || nothing}>${name}</span>`
        : nothing
    }
    <div class="frame">
      <div
        class="box"
        role=${isButton ? 'button' : hasRole ? 'img' : nothing}
        aria-label=${hasRole ? name : nothing}
        aria-hidden=${hasRole ? nothing : true}
        aria-pressed=${isButton ? trigger.isAway : nothing}
        tabindex=${isFocusable ? 0 : nothing}
      >
        <i></i><i></i><i></i><i></i>
        <div class="media ${showsMedia ? 'poster' : ''}" inert><slot></slot></div>
        ${showsPoster && !showsMedia ? posterOf(engine) : nothing}${showsBlocks ? animator.canvas : nothing}
      </div>
      ${settings.controls && (isReady || engine.current?.poster?.localName === 'video') ? controlOf(engine) : nothing}
    </div>`;
}
