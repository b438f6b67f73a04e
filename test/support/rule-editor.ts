import { join } from "node:path";
import { formSchemas } from "../../src/config/schema/json-schema";
import type { Change, Sample, Section } from "../../src/editor/messages";
import { changesFor } from "../../src/editor/page/drafts/changes";
import { type Draft, draftOf, entryOf } from "../../src/editor/page/drafts/draft";
import { withValueAt } from "../../src/editor/page/drafts/values";
import type { Editor } from "../../src/editor/page/editor";
import { withChanges } from "../../src/editor/service/changes";
import { RuleEditing } from "../../src/editor/service/rule-editing";
import type { Scratch } from "./scratch";

const schemas = formSchemas();

/** The page's logic joined to the service, without a window. */
export class RuleEditor {
  readonly service: RuleEditing;

  constructor(
    private readonly box: Scratch,
    private readonly path = box.ruleFile,
  ) {
    this.service = new RuleEditing(box.config);
  }

  get file() {
    const { box, path } = this;
    return { configDir: box.config, folder: box.project, path, text: box.read(path) };
  }

  async page(): Promise<Editor> {
    const document = { path: this.path, version: 1, isDirty: false, isRestricted: false };
    return { state: { ...(await this.service.view(this.file)), ...document }, schemas, scores: [] };
  }

  async entry(id: string) {
    const found = (await this.page()).state.entries.find((each) => each.id === id);
    if (!found) throw new Error(`The list has no ${id}.`);
    return found;
  }

  async edit(id: string) {
    return draftOf(await this.entry(id));
  }

  async preview(draft: Draft | undefined, sample?: Sample) {
    const page = await this.page();
    const edited = draft && { section: draft.section as Section, id: entryOf(draft, page).id as string };
    const changes = (draft && changesFor(draft, page)) ?? [];
    return this.service.preview(this.file, { sample, changes, edited });
  }

  /** Nothing here has a Claude Code to ask. */
  run(entry: object, text: string) {
    return this.service.runScript(this.file, {
      entry: { ...entry },
      text,
      client: join(this.box.bin, "claude"),
    });
  }

  apply(changes: readonly Change[] = []) {
    this.box.write(this.path, withChanges(this.file.text, changes));
    return JSON.parse(this.file.text);
  }

  async save(draft: Draft) {
    return this.apply(changesFor(draft, await this.page()));
  }
}

/** A draft with fields filled in. Each key is a path with dots. */
export function filled(draft: Draft, fields: Record<string, unknown>): Draft {
  const value = Object.entries(fields).reduce<unknown>(
    (all, [path, each]) => withValueAt(all, path.split("."), each),
    draft.value,
  );
  return { ...draft, value: value as Draft["value"], isTouched: true };
}
