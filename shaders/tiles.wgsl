// The slot that an instance draws. Each 64 instances take their tiles a row at a time, which spreads the
// work over the GPU's rasterisers: tile by tile, points that fly took 1.7 times as long.
fn drawnSlot(instance: u32, index: u32) -> vec2u {
  let first = instance & ~63u;
  let count = min(u32(frame.tileCount) - first, 64u);
  let run = (instance - first) * TILE + index / TILE;
  return slotInTile(word(tiles, first + run % count), run / count * TILE + index % TILE);
}

fn slotInTile(tile: u32, index: u32) -> vec2u {
  return unpackPlace(tile) * TILE + vec2u(index % TILE, index / TILE);
}
