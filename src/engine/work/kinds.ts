export const WORK_KINDS = ["tests", "build", "lint", "types", "commit", "push"] as const;
/** Something that an agent can claim to have done with success. These names are public, through `commands`. */
export type WorkKind = (typeof WORK_KINDS)[number];

/** Those that a later change to the source outdates. */
export const CHECK_KINDS: readonly WorkKind[] = ["tests", "build", "lint", "types"];
