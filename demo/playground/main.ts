import { offerSaving } from './export/dialog.js';
import { showOutput } from './export/output.js';
import { showHistoryButtons } from './history-buttons.js';
import { showPanel } from './panel/panel.js';
import { showSources } from './panel/sources.js';
import { chooseBackdrop } from './preview/backdrop.js';
import { showPreview } from './preview/preview.js';
import { showTransport } from './preview/transport.js';
import { followAddress, sceneInAddress } from './state/address.js';
import { acceptDrops, Intake } from './state/intake.js';
import { Shelf } from './state/shelf.js';
import { Store } from './state/store.js';

const element = document.querySelector('pixel-blocks')!;
const shelf = new Shelf();
await shelf.open();
const store = new Store(sceneInAddress(shelf));
const intake = new Intake(store, shelf);

followAddress(store, shelf);
showPreview(element, store);
showTransport(element, store);
chooseBackdrop(document.querySelector('#backdrop')!, store);
showHistoryButtons(document.querySelector('#history')!, store);
showSources(document.querySelector('#sources')!, store, shelf, intake);
showPanel(document.querySelector('#panel')!, store, element);
showOutput(element, store);
offerSaving(element, store);
acceptDrops(intake);
