import { execFile } from "node:child_process";
import { readdir, readFile, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import type { Adapter, PromptHistory } from "../../agents/adapter";
import { Dictionary } from "../../assist/dictionary";
import { History } from "../../assist/history";
import { LARGEST_ATTACHED_BYTES, type MentionedFile } from "../../assist/mentions";
import { TokenMeter } from "../../assist/meter";
import type { ProjectWords } from "../../assist/vocabulary";
import { userPath } from "../processes/user-programs";
import { isInside, isNetworkPath } from "../protocol/places";
import { readIfText } from "../text-input";
import { ExpiringCache } from "./expiring-cache";
import { listProject, readProjectWords } from "./project-index";

const KEPT_MS = { git: 30_000, files: 15_000, words: 300_000 };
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
  private readonly git = new ExpiringCache<string[]>(KEPT_MS.git);
  private readonly paths = new ExpiringCache<string[]>(KEPT_MS.files);
  private readonly words = new ExpiringCache<ProjectWords>(KEPT_MS.words);

  constructor(
    readonly configDir: string,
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
      this.meters.get(key) ?? new TokenMeter(TokenCounter, (path) => readMentioned(userPath(cwd, path)));
    this.meters.delete(key);
    this.meters.set(key, meter);
    for (const oldest of [...this.meters.keys()].slice(0, -MOST_METERS)) this.meters.delete(oldest);
    return meter;
  }

  gitNames(cwd: string): Promise<string[]> {
    return this.git.get(cwd, async () =>
      (await Promise.all([gitLines(cwd, BRANCHES), gitLines(cwd, SUBJECTS)])).flat(),
    );
  }

  /** The home folder and Claude Code's own are no projects, and are not searched. */
  files(cwd: string): Promise<string[]> {
    const isProject = !isInside(cwd, homedir()) && cwd !== this.configDir;
    return this.paths.get(cwd, async () => (isProject ? listProject(cwd) : []));
  }

  projectWords(cwd: string): Promise<ProjectWords> {
    return this.words.get(cwd, async () =>
      readProjectWords(cwd, ...(await Promise.all([this.files(cwd), gitLines(cwd, BRANCHES)]))),
    );
  }

  async list(cwd: string, folder: string): Promise<string[]> {
    if (isNetworkPath(folder)) return [];
    const entries = await readdir(userPath(cwd, folder), { withFileTypes: true }).catch(() => []);
    return entries.map((entry) => entry.name + (entry.isDirectory() ? "/" : ""));
  }
}

// Plumbing commands, which run nothing that a repository's config names.
const BRANCHES = [
  "for-each-ref",
  "--sort=-committerdate",
  "--count=200",
  "--format=%(refname:short)",
  "refs/heads",
  "refs/remotes",
];
const SUBJECTS = ["rev-list", "--max-count=200", "--no-commit-header", "--format=%s", "HEAD"];

function gitLines(cwd: string, args: readonly string[]): Promise<string[]> {
  return promisify(execFile)("git", args, { cwd, timeout: 2000, windowsHide: true }).then(
    ({ stdout }) => stdout.split("\n"),
    () => [],
  );
}

async function readMentioned(path: string): Promise<MentionedFile | undefined> {
  const file = await stat(path).catch(() => undefined);
  if (file?.isDirectory()) return { bytes: 0, entries: await readdir(path).catch(() => []) };
  if (!file?.isFile()) return undefined;
  return { bytes: file.size, text: file.size <= LARGEST_ATTACHED_BYTES ? await readIfText(path) : undefined };
}
