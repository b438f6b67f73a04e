import type { VNode } from "preact";
import type { Preview } from "../../messages";
import { TextBox } from "../shared/diff";

export function NudgePreview({ preview }: { preview: Preview | undefined }): VNode {
  const sides = { "You see": preview?.nudge?.user, "Claude sees": preview?.nudge?.model };
  return (
    <section class="preview" aria-labelledby="preview-heading">
      <h2 id="preview-heading">When it fires</h2>
      <div class="pair" role="status">
        {Object.entries(sides).map(([side, text]) => (
          <div key={side}>
            <h3>{side}</h3>
            <TextBox label={side} kind={text ? "" : "nothing"}>
              {text === "" ? "Nothing" : text}
            </TextBox>
          </div>
        ))}
      </div>
    </section>
  );
}
