// The core calls the effects through these functions. src/core/link.ts generates them at run time for each list of
// effects. The bodies here are placeholders, which let the build translate the other shaders to GLSL.

fn timedEffects(block: Block, home: Pose, next: Pose) -> Pose { return home; }

fn liveEffects(block: Block, start: Pose) -> Pose { return start; }

fn forceEffects(block: Block, start: Motion) -> Motion { return start; }

fn effectField(place: vec3f) -> vec4f { return vec4f(); }
