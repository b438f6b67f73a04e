import type { ContextUse } from "../../../assist/meter";
import { type Files, filesFrom } from "../../../runtime/protocol/rule-search";
import { PANEL_ENTRYPOINT } from "../environment";
import type { CommandSpec, Engine } from "./api";

/** What stays the same for as long as the client runs. */
export interface Surroundings {
  readonly configDir: string;
  readonly isWindows: boolean;
  readonly hidesNotices: boolean;
}

/** Claude Code, as the rest of the mod sees it. */
export interface Client extends Pick<Engine, "http" | "process" | "model" | "ui" | "prompt"> {
  readonly session: Omit<Engine["session"], "model" | "usage">;
  readonly files: Files;
  /** After Esc or a newer drawing, the client fails all calls of the hook. That says nothing about the host. */
  readonly isCancelled: () => boolean;
  readonly context: () => Promise<ContextUse>;
  /** Writes to the client's debug log, and not to the screen. */
  readonly debug: (text: string) => void;
  readonly surroundings: () => Promise<Surroundings>;
  readonly after: Engine["clock"]["after"];

  /** When `doctor` has started the client, the way to tell it what the mod can do. */
  readonly prover: () => Promise<((proof: string) => Promise<unknown>) | undefined>;
  /** Tells the bridge, if it is installed too, to leave this session to the mod.  */
  readonly claimSession: (id: string) => Promise<unknown>;
  /** Whether the client was started from the shell of another session. */
  readonly isNested: () => Promise<boolean>;
  readonly registerCommand: (command: CommandSpec) => Promise<unknown>;
  /** A value that outlasts a reload of the mod. Other mods can read it. */
  readonly kept: { get(): Promise<unknown>; set(value: unknown): Promise<unknown> };
  /** Puts a refused prompt back in the box, unless the user has started on another. */
  readonly handBack: (text: string) => void;
}

/**
 * Claude Code reads a mod's source before it loads it. It refuses one that stores `$`, or that does not
 * spell out each call and each variable's name. So all of them are here, and nothing else touches `$`.
 */
export function clientOf($: Engine, signal: AbortSignal): Client {
  return {
    isCancelled: () => signal.aborted,
    files: filesFrom({
      exists: (path) => $.fs.exists(path),
      read: (path) => $.fs.read(path),
      list: async (path) => (await $.fs.list(path)).map(({ name }) => name),
      realPath: async (path) => (await $.fs.stat(path, { resolve: true })).realPath,
    }),
    async surroundings() {
      const [chosen, system, profile, home, entrypoint] = await Promise.all([
        $.env.get("CLAUDE_CONFIG_DIR"),
        $.env.get("OS"),
        $.env.get("USERPROFILE"),
        $.env.get("HOME"),
        $.env.get("CLAUDE_CODE_ENTRYPOINT"),
      ]);
      const isWindows = system === "Windows_NT";
      const usual = `${(isWindows ? profile : undefined) ?? home ?? ""}/.claude`;
      return {
        configDir: chosen === undefined || chosen === "" ? usual : chosen,
        isWindows,
        hidesNotices: entrypoint === PANEL_ENTRYPOINT,
      };
    },
    after: (ms, run) => $.clock.after(ms, run),

    async prover() {
      const folder = await $.env.get("COPYDESK_PROOF");
      return folder ? (proof) => $.fs.write(`${folder}/mod`, proof) : undefined;
    },
    claimSession: (id) => $.env.set("COPYDESK_MOD_SESSION", id),
    isNested: async () => Boolean(await $.env.get("CLAUDECODE")),
    registerCommand: (command) => $.command.register(command),
    kept: {
      get: async () => (await $.state.get({ plugin: "copydesk", key: "session" })).value,
      set: async (value) => await $.state.set({ plugin: "copydesk", key: "session" }, value),
    },
    handBack(text) {
      // The client empties the box after the hook that refuses the prompt.
      $.clock.after(100, async () => (await $.prompt.read()).text === "" && $.prompt.fill({ text }));
    },
    async context() {
      const [{ context }, model] = await Promise.all([$.session.usage(), $.session.model()]);
      return { tokens: context.tokens ?? 0, window: context.window, model };
    },
    debug: (text) => $.ui.log(text, { to: "debug" }),
    prompt: {
      read: () => $.prompt.read(),
      submit: (prompt) => $.prompt.submit(prompt),
      fill: (box) => $.prompt.fill(box),
      paint: (runs) => $.prompt.paint(runs),
    },
    http: { fetch: (url, options) => $.http.fetch(url, options) },
    process: {
      run: (argv, init) => $.process.run(argv, init),
      open: (request) => $.process.open(request),
      send: (request) => $.process.send(request),
      read: (request) => $.process.read(request),
      close: (request) => $.process.close(request),
    },
    session: {
      id: () => $.session.id(),
      info: () => $.session.info(),
      root: () => $.session.root(),
      cwd: () => $.session.cwd(),
      surfaces: () => $.session.surfaces(),
      messages: (options) => $.session.messages(options),
    },
    model: { fork: (request) => $.model.fork(request), complete: (request) => $.model.complete(request) },
    ui: {
      log: (text) => $.ui.log(text),
      status: (text) => $.ui.status(text),
      invalidate: () => $.ui.invalidate("ui.render"),
      ask: (question, options) => $.ui.ask(question, options),
    },
  };
}
