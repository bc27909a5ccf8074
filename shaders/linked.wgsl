// Where the core calls the effects. src/core/link.ts writes these functions for each list of effects; the
// bodies here serve only to translate the rest.

fn timedEffects(block: Block, home: Pose, next: Pose) -> Pose { return home; }

fn liveEffects(block: Block, start: Pose) -> Pose { return start; }

fn forceEffects(block: Block, start: Motion) -> Motion { return start; }

fn effectField(place: vec3f) -> vec4f { return vec4f(); }
