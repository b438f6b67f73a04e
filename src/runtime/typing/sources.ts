import { execFile } from "node:child_process";
import { readdir, readFile, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import type { Adapter, PromptHistory } from "../../agents/adapter";
import { Dictionary } from "../../assist/dictionary";
import { History } from "../../assist/history";
import { TokenMeter } from "../../assist/meter";
import { userPath } from "../processes/user-programs";
import { readIfText } from "../text-input";

const GIT_CACHE_MS = 30_000;
const MOST_METERS = 4;

/** From the file that the build puts beside the bundles. */
export async function loadDictionary(bundleFolder = __dirname): Promise<Dictionary> {
  return new Dictionary(gunzipSync(await readFile(join(bundleFolder, "dictionary.txt.gz"))).toString());
}

/** What typing help draws on. Each is loaded on first use, and kept. */
export class TypingSources {
  private readonly histories: readonly PromptHistory[];
  private loadedDictionary?: Promise<Dictionary>;
  private loadedHistory?: { readonly stamp: string; readonly history: Promise<History> };
  private readonly meters = new Map<string, TokenMeter>();
  private readonly git = new Map<string, { readonly at: number; readonly names: Promise<string[]> }>();

  constructor(
    private readonly configDir: string,
    adapters: readonly Adapter[],
    private readonly bundleFolder = __dirname,
  ) {
    this.histories = adapters.flatMap(({ promptHistory }) => promptHistory ?? []);
  }

  dictionary(): Promise<Dictionary> {
    return (this.loadedDictionary ??= loadDictionary(this.bundleFolder));
  }

  async history(): Promise<History> {
    const { configDir, histories } = this;
    const files = await Promise.all(
      histories.map((each) => stat(each.path(configDir)).catch(() => undefined)),
    );
    const stamp = files.map((file) => `${file?.size ?? 0} ${file?.mtimeMs ?? 0}`).join();
    if (this.loadedHistory?.stamp !== stamp) {
      const prompts = Promise.all(histories.map((each) => each.read(configDir).catch(() => [])));
      this.loadedHistory = { stamp, history: prompts.then((all) => new History(all.flat())) };
    }
    return this.loadedHistory.history;
  }

  /** A meter remembers its last text, so each of the latest few buffers has its own. */
  async meter(buffer: string, cwd: string): Promise<TokenMeter> {
    const { TokenCounter } = await import("../../assist/tokenizer");
    const key = `${buffer}\n${cwd}`;
    const meter =
      this.meters.get(key) ?? new TokenMeter(TokenCounter, (path) => readIfText(userPath(cwd, path)));
    this.meters.delete(key);
    this.meters.set(key, meter);
    for (const oldest of [...this.meters.keys()].slice(0, -MOST_METERS)) this.meters.delete(oldest);
    return meter;
  }

  gitNames(cwd: string): Promise<string[]> {
    const cached = this.git.get(cwd);
    if (cached && Date.now() - cached.at < GIT_CACHE_MS) return cached.names;
    // Plumbing commands, which run nothing that a repository's config names.
    const queries = [
      [
        "for-each-ref",
        "--sort=-committerdate",
        "--count=200",
        "--format=%(refname:short)",
        "refs/heads",
        "refs/remotes",
      ],
      ["rev-list", "--max-count=200", "--no-commit-header", "--format=%s", "HEAD"],
    ];
    const lines = queries.map((args) =>
      promisify(execFile)("git", args, { cwd, timeout: 2000, windowsHide: true }).then(
        ({ stdout }) => stdout.split("\n"),
        () => [],
      ),
    );
    const names = Promise.all(lines).then((all) => all.flat());
    this.git.set(cwd, { at: Date.now(), names });
    return names;
  }

  async list(cwd: string, folder: string): Promise<string[]> {
    const entries = await readdir(resolve(cwd, folder), { withFileTypes: true }).catch(() => []);
    return entries.map((entry) => entry.name + (entry.isDirectory() ? "/" : ""));
  }
}
