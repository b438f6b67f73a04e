/** A project of a monorepo that lies above the nearest one. The globs and commands in its files start at its own root. */
export interface OuterProject {
  readonly root: string;
  /** From `root` down to the nearest project's root, with forward slashes. */
  readonly pathToNearest: string;
}

/** For each key of an entry that names files or a command, the outer project that wrote it, if one did. */
export type OuterProjects = Readonly<Partial<Record<"paths" | "when" | "run" | "command", OuterProject>>>;
