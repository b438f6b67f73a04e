import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { LoadedRules } from "../rules/rule-store";

/** Gives each folder the layers that apply in it, and loads them once for all the folders that share them. */
export class FolderRules {
  private readonly known = new Map<string, Promise<LoadedRules>>();

  constructor(
    private readonly load: (folder: string) => Promise<LoadedRules>,
    /** For a folder that is in no project. */
    private readonly fallback: LoadedRules,
  ) {}

  of(folder: string): Promise<LoadedRules> {
    const rules = this.known.get(folder) ?? this.find(folder);
    this.known.set(folder, rules);
    return rules;
  }

  private async find(folder: string): Promise<LoadedRules> {
    if (![".claude", ".git"].some((name) => existsSync(join(folder, name))))
      return dirname(folder) === folder ? this.fallback : this.of(dirname(folder));
    const loaded = await this.load(folder);
    return loaded.project ? loaded : this.fallback;
  }
}
