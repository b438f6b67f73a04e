import type { VNode } from "preact";
import type { HandlerEvent, JsonObject } from "../../messages";
import { valueAt, withValueAt } from "../drafts/values";
import { Field } from "../fields/field";
import { Send } from "../shared/send";
import { Sentence } from "../shared/sentence";
import { shownFields, type Task } from "../tasks";
import type { FormPartProps } from "./props";

/** The short form. */
export function TaskFields({ task, draft, entry, onInput }: FormPartProps & { task: Task }): VNode {
  const advice = task.advice?.(entry);
  const lacksScript = draft.section === "hooks" && (entry.path ?? entry.command) === undefined;
  return (
    <>
      {shownFields(task, entry).map(({ path, schema }) => (
        <Field
          key={path.join()}
          schema={
            path[0] === "message" && task.message ? { ...schema, placeholder: task.message(entry) } : schema
          }
          value={valueAt(draft.value, ...path)}
          onInput={(next) => onInput(withValueAt(draft.value, path, next) as JsonObject)}
        />
      ))}
      {lacksScript && (
        <p class="field">
          <Send message={{ type: "createScript", form: draft.key, event: entry.event as HandlerEvent }}>
            Create a script from the template
          </Send>
        </p>
      )}
      {advice && (
        <p class="notice warning">
          <span>
            <Sentence text={advice} />
          </span>
        </p>
      )}
    </>
  );
}
