import { writeFileSync } from 'node:fs';

/** Tests offer their frames as golden images, which are written only if WRITE_GOLDEN is set. */
export function goldenPlugin() {
  return {
    name: 'golden',
    executeCommand({ command, payload }) {
      if (command !== 'offer-golden') return undefined;
      if (process.env.WRITE_GOLDEN)
        writeFileSync(
          new URL(`../../look/golden/${payload.name}.png`, import.meta.url),
          payload.png,
          'base64',
        );
      return true;
    },
  };
}
