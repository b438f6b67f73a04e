import { cuesOf } from "../../engine/subscriptions";
import { nodeFiles, writePrivate } from "../files";
import { type CueSheet, cueSheetPath } from "../protocol/event-filter";
import { RELEASE } from "../protocol/hosts";
import type { LoadedRules } from "../rules/rule-store";

/** Keeps the bridge's cue sheets up to date. */
export class CueSheets {
  private readonly noted = new WeakSet<LoadedRules>();

  constructor(private readonly configDir: string) {}

  async note(loaded: LoadedRules): Promise<void> {
    const { files, eitherWay } = loaded;
    // A broken file's rules come from elsewhere than its text.
    if (this.noted.has(loaded) || files.length === 0 || files.some(({ parses }) => !parses)) return;
    this.noted.add(loaded);
    const sheet: CueSheet = {
      version: 1,
      release: RELEASE,
      files: files.map(({ path, text }) => [path, text]),
      cues: eitherWay.flatMap(cuesOf),
    };
    const [path, json] = [
      cueSheetPath(
        this.configDir,
        files.map((file) => file.path),
      ),
      JSON.stringify(sheet),
    ];
    if ((await nodeFiles.read(path)) !== json) await writePrivate(path, json).catch(() => undefined);
  }
}
