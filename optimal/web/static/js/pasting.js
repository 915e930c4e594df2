// The Paste button, and a box for text that the clipboard does not give up or that has to be corrected.

import { byId } from "./dom.js";
import { paste, write } from "./play.js";

const [dialog, box] = ["paste-dialog", "paste-text"].map(byId);

/** With `linked`, the text is a link's rows, which stand for the whole board. */
export function openPaste(text, linked) {
  box.value = text;
  box.form.onsubmit = () => {
    dialog.close();
    if (linked) write("paste", box.value, true);
    else paste(box.value);
  };
  dialog.showModal();
  box.focus();
}

byId("paste-cancel").onclick = () => dialog.close();
byId("paste").onclick = async () => {
  const text = await navigator.clipboard?.readText().catch(() => "");
  if (text) paste(text);
  else openPaste(box.value, false);
};
