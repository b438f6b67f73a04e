import type { Invocation } from "../invocation";
import type { Places } from "../paths";
import { DATA_DESTROYING_WORDS, destroysData } from "./data";
import { deletesHistory, discardsWork, forcesPush, skipsHooks } from "./git";
import { removesEverything, removesOutside } from "./removal";
import { overwritesDisk, runsDownload } from "./system";

/** Something that a command can do, however it is spelled. */
export interface Effect {
  /** A line of `sh` has the effect only if it holds one of these, so other lines need not be parsed. */
  readonly words: readonly string[];
  readonly isOf: (invocation: Invocation, places: Places) => boolean;
}

const REMOVING = ["rm", "find", "mv", "chmod", "chown", "unlink", "shred", "truncate", "rimraf", "trash"];

/** What a nudge's `does` can name. These names are public; see docs/nudges.md. */
export const EFFECTS = {
  "force-push": { words: ["push"], isOf: forcesPush },
  "skip-hooks": { words: ["commit", "push", "merge", "rebase", "hookspath"], isOf: skipsHooks },
  "discard-work": {
    words: ["reset", "clean", "checkout", "restore", "switch", "stash", "worktree", "rm", "read-tree"],
    isOf: discardsWork,
  },
  "delete-history": {
    words: ["branch", "push", "filter-", "reflog", "gc", "prune", "update-ref"],
    isOf: deletesHistory,
  },
  "remove-everything": { words: REMOVING, isOf: removesEverything },
  "remove-outside": { words: REMOVING, isOf: removesOutside },
  "overwrite-disk": { words: ["/dev/", "diskutil"], isOf: overwritesDisk },
  "run-download": { words: ["curl", "wget"], isOf: runsDownload },
  "destroy-data": { words: DATA_DESTROYING_WORDS, isOf: destroysData },
} as const satisfies Record<string, Effect>;

/** The name of an effect. */
export type EffectName = keyof typeof EFFECTS;
export const EFFECT_NAMES = Object.keys(EFFECTS) as EffectName[];
