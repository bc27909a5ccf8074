// The slot that an instance draws. Each 64 instances take their tiles a row at a time, which spreads the
// work over the GPU's rasterisers: tile by tile, points that fly took 1.7 times as long.
fn drawnSlot(instance: u32, index: u32) -> vec2u {
  let first = instance & ~63u;
  let run = (instance - first) * TILE + index / TILE;
  // The last few go tile by tile, which spares every vertex a division by their count.
  let byRows = vec2u(first + run % 64u, run / 64u * TILE + index % TILE);
  let tileAndIndex = select(vec2u(instance, index), byRows, first + 64u <= u32(frame.tileCount));
  return slotInTile(word(tiles, tileAndIndex.x), tileAndIndex.y);
}

fn slotInTile(tile: u32, index: u32) -> vec2u {
  return unpackPlace(tile) * TILE + vec2u(index % TILE, index / TILE);
}
