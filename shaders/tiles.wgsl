// The slot that a block of an instance draws. Each group of 64 instances goes through its 64 tiles row by row, which
// spreads the work over the GPU's rasterisers. Drawing moving points tile by tile takes 1.7 times as long.
fn drawnSlot(instance: u32, index: u32) -> vec2u {
  let first = instance & ~63u;
  let run = (instance - first) * TILE + index / TILE;
  // The instances after the last full group draw one tile each, which saves a division in every vertex.
  let byRows = vec2u(first + run % 64u, run / 64u * TILE + index % TILE);
  let tileAndIndex = select(vec2u(instance, index), byRows, first + 64u <= u32(frame.tileCount));
  return slotInTile(word(tiles, tileAndIndex.x), tileAndIndex.y);
}

fn slotInTile(tile: u32, index: u32) -> vec2u {
  return unpackPlace(tile) * TILE + vec2u(index % TILE, index / TILE);
}
