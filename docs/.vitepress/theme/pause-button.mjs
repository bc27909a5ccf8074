import { defineComponent, h, onMounted, ref } from 'vue';
import { offerPause } from '../../../demo/pause.ts';

/** The site's "Pause all motion", in the manual's bar. */
export const PauseButton = defineComponent(() => {
  const button = ref();
  onMounted(() => offerPause(button.value));
  return () => h('button', { ref: button, class: 'pause', type: 'button', 'aria-label': 'Pause all motion' });
});
