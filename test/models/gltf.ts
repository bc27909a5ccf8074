/** The JSON and the data of a .glb, to make a .gltf of. */
export async function gltfOf(glb: Blob) {
  const [length] = new Uint32Array(await glb.slice(12, 16).arrayBuffer());
  return { json: JSON.parse(await glb.slice(20, 20 + length).text()), data: glb.slice(28 + length) };
}
