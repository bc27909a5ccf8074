// What a timeline needs in order to follow a hover, a click, a scroll or another element.
export { readScroll } from './scroll.js';
export { TriggerEvents } from './trigger-events.js';
