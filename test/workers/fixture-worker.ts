import { serveOffsets } from '../../src/workers/index.js';

// A module may take its time before it serves, and may send messages of its own.
await new Promise((resolve) => setTimeout(resolve));
self.postMessage(null);

serveOffsets((offsets, { columns, firstRow, endRow, seconds, data }) => {
  self.postMessage({ seconds, firstRow, endRow });
  if (data?.failFrom <= seconds) throw new SyntaxError('no such motion');
  if (data?.reject) return Promise.reject('out of ideas');
  for (let cell = 0; cell < offsets.length / 3; cell++) {
    const [column, row] = [cell % columns, firstRow + Math.floor(cell / columns)];
    if (data?.shift) offsets[cell * 3] = row === data.row ? data.shift : 0;
    else if (!data?.idle) offsets.set([column, row, seconds], cell * 3);
  }
});
