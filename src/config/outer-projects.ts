import { relative } from "pathe";
import type { OuterProject, OuterProjects } from "../engine/outer-project";
import type { Entry } from "./entry";
import type { RuleFile } from "./rule-file";

const KEYS_WITH_PATHS = ["paths", "when", "run", "command"] as const;

/** Finds the project in whose folder the paths and commands of a monorepo's outer files start. */
export class OuterProjectFinder {
  private readonly nearest?: string;
  private readonly byEntry = new Map<Entry, OuterProject>();

  constructor(layers: readonly RuleFile[]) {
    this.nearest = layers.at(-1)?.folder;
    for (const layer of layers) {
      const project = this.ofLayer(layer);
      if (project)
        for (const { entry } of [...layer.rules, ...layer.nudges]) this.byEntry.set(entry, project);
    }
  }

  ofLayer({ folder }: RuleFile): OuterProject | undefined {
    if (folder === undefined || this.nearest === undefined || folder === this.nearest) return undefined;
    return { root: folder, pathToNearest: relative(folder, this.nearest) };
  }

  /** Each key belongs to the file that has the last word on it. */
  ofEntries(entries: readonly Entry[]): OuterProjects | undefined {
    const pairs = KEYS_WITH_PATHS.flatMap((key) => {
      const author = entries.findLast(({ value }) => key in value);
      const project = author && this.byEntry.get(author);
      return project ? [[key, project] as const] : [];
    });
    return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
  }
}
