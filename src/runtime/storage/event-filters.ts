import type { Route } from "../../agents/adapter";
import { subscriptionsOf } from "../../engine/subscriptions";
import { writePrivate } from "../files";
import { nodeFiles } from "../node-files";
import { type SavedFilters, savedFiltersPath } from "../protocol/saved-filters";
import { RELEASE } from "../protocol/versions";
import { type LoadedRules, possibleConfigs } from "../rules/loaded-rules";

/** Keeps the saved event filters up to date. */
export class FilterWriter {
  private readonly written = new WeakMap<LoadedRules, Set<Route>>();

  constructor(private readonly configDir: string) {}

  async write(loaded: LoadedRules, route: Route): Promise<void> {
    const { files, located, dependencies } = loaded;
    const routes = this.written.get(loaded) ?? new Set();
    // A broken file's rules come from elsewhere than its text, and a project's link is not copied.
    if (
      routes.has(route) ||
      files.length === 0 ||
      files.some(({ parses, isProjectLink }) => !parses || isProjectLink)
    )
      return;
    this.written.set(loaded, routes.add(route));

    const saved: SavedFilters = {
      version: 1,
      release: RELEASE,
      files: [...located.map(({ path, text }) => [path, text ?? null] as const), ...new Map(dependencies)],
      filters: possibleConfigs(loaded).flatMap(
        (config) => subscriptionsOf(config, route.capabilities).events,
      ),
    };
    const path = savedFiltersPath(
      this.configDir,
      route.name,
      located.map((file) => file.path),
    );
    const json = JSON.stringify(saved);
    if ((await nodeFiles.read(path)) !== json) await writePrivate(path, json).catch(() => undefined);
  }
}
