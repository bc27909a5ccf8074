import type { Backend } from '../core/backend.js';
import type { Formation } from '../core/formation.js';
import { resetGovernor } from '../core/loop.js';
import { Player } from '../effects/player.js';
import { words } from '../util/setting.js';
import { LIVE_EFFECTS } from '../effects/settings.js';
import { extras, loadExtras } from '../load-extras.js';
import type { Source } from '../sources/source.js';
import { Animator } from './animator.js';
import { DEFAULTS } from './attributes.js';
import type { PixelBlocksEventMap } from './events.js';
import { Listeners } from './listeners.js';
import { Pointers } from './pointers.js';
import type { SettingName } from './settings.js';
import { Sources } from './sources.js';
import { Stage } from './stage.js';
import type { Trigger } from './trigger.js';
import { Viewport } from './viewport.js';

interface Host extends HTMLElement {
  requestUpdate(): void;
}

let activeEngines = 0;

/** The controllers of one element, and what they share. */
export class Engine {
  /** Replaced, not changed, so that a change is cheap to notice. */
  settings = DEFAULTS;
  effects: string[] = [];
  isStill = false;
  /** In a document, or taken out a moment ago and perhaps only being moved. */
  isActive = false;
  connections = 0;
  /** Script has asked for the blocks, so a lazy element waits no longer. */
  isAskedFor = false;
  /** The element in the shadow tree that the picture fills. */
  box!: HTMLElement;
  readonly host: Host;
  /** Brings the controllers and the shadow tree up to date: soon, or now. */
  readonly refresh = (): void => this.host.requestUpdate();
  readonly renderNow: () => void;
  player = new Player();
  /** Comes with the extras, and brings a player that can do everything. */
  trigger?: Trigger;
  /** The last position that script asked for, and whether it has yet to be drawn. */
  sought = 0;
  isSeeking = false;
  readonly viewport = new Viewport(this);
  readonly pointers = new Pointers(this);
  readonly sources = new Sources(this);
  readonly stage = new Stage(this);
  readonly animator = new Animator(this);
  readonly #listeners = new Listeners();
  readonly #reducedMotion = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)');
  #prefersStill = false;
  #wasPaused?: boolean;

  constructor(host: Host, renderNow: () => void) {
    this.host = host;
    this.renderNow = renderNow;
  }

  get usesFastPaths(): boolean {
    return (this.host.constructor as unknown as { fastPaths: boolean }).fastPaths;
  }

  /** The settings ask for more than a picture under the magnet. */
  get needsExtras(): boolean {
    const { shape, transition, tilt, controls } = this.settings;
    const isPlain =
      shape === 'cube' && transition === 'none' && !tilt && !controls && !this.stage.lead?.isModel;
    return !isPlain || this.effects.some((word) => word !== 'magnet');
  }

  /** The code that the settings need is loaded. Until it is, nothing may be drawn. */
  get isComplete(): boolean {
    return !this.needsExtras || (!!this.trigger && !this.animator.backend?.loadExtras());
  }

  async complete(backend?: Backend): Promise<void> {
    if (this.needsExtras) await Promise.all([loadExtras(), backend?.loadExtras()]);
    this.update();
  }

  /** The sharp source shows in place of the blocks. */
  get restsOnImage(): boolean {
    const source = this.current;
    return (
      this.settings.rest === 'image' && this.animator.isHome && !!source && !source.refresh && !source.isModel
    );
  }

  /** The source that is showing. */
  get current(): Source | undefined {
    const { shown, lead } = this.stage;
    return shown.length > 1 ? shown[this.player.index] : (shown[0] ?? lead);
  }

  get formation(): Formation | undefined {
    return this.stage.formations[this.stage.shown.indexOf(this.current!)];
  }

  /** Listeners hear of it once our own work is done, so that what they do can't upset it. */
  readonly emit = <Type extends keyof PixelBlocksEventMap>(
    type: Type,
    detail?: PixelBlocksEventMap[Type]['detail'],
  ): void => queueMicrotask(() => this.host.dispatchEvent(new CustomEvent(type, { detail })));

  change(name: SettingName, value: unknown): void {
    if (name === 'progress') {
      this.sought = value as number;
      this.isSeeking = true;
      this.trigger?.playback.seek(this.sought);
      this.player.stir();
    } else if (value !== this.settings[name]) this.settings = { ...this.settings, [name]: value };
    if (name !== 'paused' || this.animator.quality.resolution < 1) this.animator.invalidate();
    this.refresh();
  }

  connect(box: HTMLElement): void {
    if (!this.isActive) activeEngines++;
    this.isActive = true;
    this.box = box;
    this.connections++;
    this.#listeners.clear();
    this.viewport.connect(this.#listeners);
    this.sources.connect(this.#listeners);
    // Kept, not read each time: reading a query can swallow its change event.
    this.#prefersStill = this.#reducedMotion.matches;
    this.#listeners.on(this.#reducedMotion, 'change', ({ matches }: MediaQueryListEvent) => {
      this.#prefersStill = matches;
      this.animator.invalidate();
      this.refresh();
    });
    // WebKit drops the frame of a canvas that is moved.
    this.animator.invalidate();
    this.refresh();
  }

  disconnect(): void {
    if (!this.isActive) return;
    this.isActive = false;
    this.#listeners.clear();
    this.sources.close();
    this.stage.close();
    this.trigger?.playback.interrupt();
    this.update();
    if (!--activeEngines) resetGovernor();
  }

  update(): void {
    const { settings, viewport, animator, isStill: wasStill } = this;
    const { paused, motion } = settings;
    const isStill = (this.isStill = motion === 'never' || (motion === 'auto' && this.#prefersStill));
    const isIgnored = (word: string): boolean =>
      word === 'none' || (isStill && LIVE_EFFECTS.includes(word as 'wave'));
    this.effects = words(settings.effect).filter((word) => !isIgnored(word));
    if (extras) this.trigger ??= new extras.Trigger(this);
    this.player.configure(settings, this.effects, isStill, paused || !animator.frames);
    if (isStill && !wasStill) this.player.reset();
    if (this.isActive) {
      this.sources.update(this.isAskedFor || viewport.isNear || settings.loading === 'eager');
      this.stage.update();
    }
    this.trigger?.update();
    if (this.stage.status === 'ready' && this.isComplete) this.isSeeking = false;
    this.pointers.update();
    animator.update();

    if (paused !== (this.#wasPaused ?? paused)) {
      this.trigger?.playback.notePause(paused);
      this.emit(paused ? 'pause' : 'play');
    }
    this.#wasPaused = paused;
  }
}
