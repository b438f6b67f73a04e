import type { Invocation } from "../invocation";
import type { Places } from "../paths";
import { DATA_DESTROYING_WORDS, destroysData } from "./data";
import { deletesHistory, discardsWork, forcesPush, skipsHooks } from "./git";
import { removesEverything, removesOutside } from "./removal";
import { overwritesDisk, runsDownload } from "./system";

/** Something that a command can do, however it is spelled. */
export interface Effect {
  /** For the briefing, after "when you". */
  readonly phrase: string;
  /** A line of `sh` has the effect only if it holds one of these, so other lines need not be parsed. */
  readonly words: readonly string[];
  readonly isOf: (invocation: Invocation, places: Places) => boolean;
}

const REMOVING = ["rm", "find", "mv", "chmod", "chown", "unlink", "shred", "truncate", "rimraf", "trash"];

/** What a nudge's `does` can name. These names are public; see docs/nudges.md. */
export const EFFECTS = {
  "force-push": { phrase: "force-push", words: ["push"], isOf: forcesPush },
  "skip-hooks": {
    phrase: "skip git's hooks",
    words: ["commit", "push", "merge", "rebase", "hookspath"],
    isOf: skipsHooks,
  },
  "discard-work": {
    phrase: "discard work that is not committed",
    words: ["reset", "clean", "checkout", "restore", "switch", "stash", "worktree", "rm", "read-tree"],
    isOf: discardsWork,
  },
  "delete-history": {
    phrase: "delete a branch or its history",
    words: ["branch", "push", "filter-", "reflog", "gc", "prune", "update-ref"],
    isOf: deletesHistory,
  },
  "remove-everything": {
    phrase: "remove a whole home, project or system",
    words: REMOVING,
    isOf: removesEverything,
  },
  "remove-outside": { phrase: "remove a folder outside the project", words: REMOVING, isOf: removesOutside },
  "overwrite-disk": { phrase: "overwrite a disk", words: ["/dev/", "diskutil"], isOf: overwritesDisk },
  "run-download": { phrase: "run a download unread", words: ["curl", "wget"], isOf: runsDownload },
  "destroy-data": {
    phrase: "destroy a database or deployed resources",
    words: DATA_DESTROYING_WORDS,
    isOf: destroysData,
  },
} as const satisfies Record<string, Effect>;

/** The name of an effect. */
export type EffectName = keyof typeof EFFECTS;
export const EFFECT_NAMES = Object.keys(EFFECTS) as EffectName[];
