import { followAddress } from './address.js';
import { acceptDrops } from './files.js';
import { showOutput } from './output.js';
import { showPanel } from './panel.js';
import { showPreview } from './preview.js';
import { Store } from './store.js';
import { showTransport } from './transport.js';
import { offerVideo } from './video-dialog.js';

const element = document.querySelector('pixel-blocks')!;
const store = new Store();

showPreview(element, store);
showTransport(element, store);
showPanel(document.querySelector('#panel')!, store, element);
showOutput(element, store);
offerVideo(element, store);
acceptDrops(store);
followAddress(store);
