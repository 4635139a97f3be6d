// What the user edits. The newest version is shown, and one that a link or an import set aside is kept.
import { h, say } from "../../../trace/player/dom.js";
import { dateText } from "./content.js";
import { add, all, remove } from "./events.js";
import { shaped } from "./shapes.js";
import { button, folded, redraw } from "./widgets.js";

/** @template T */
export class Draft {
  /** @param {string} name @param {T} shape */
  constructor(name, shape) {
    this.name = name;
    this.shape = shape;
  }

  get versions() {
    return all("set").filter((event) => event.name === this.name);
  }

  /** @param {{json: string} | undefined} version @returns {T} */
  read(version) {
    try {
      return shaped(this.shape, JSON.parse(version?.json ?? "null"));
    } catch {
      return shaped(this.shape, null);
    }
  }

  get value() {
    return this.read(this.versions.at(-1));
  }

  /** @param {T} value @param {boolean} keepsOld */
  set(value, keepsOld = false) {
    const [newest, json] = [this.versions.at(-1), JSON.stringify(value)];
    if (newest && JSON.stringify(this.read(newest)) === json) return;
    add("set", { name: this.name, json, at: (newest?.at ?? 0) + 1 }, keepsOld ? undefined : newest);
  }

  /** @param {Partial<T>} fields */
  change(fields) {
    this.set({ ...this.value, ...fields });
  }

  /** List the earlier versions, each of which can be restored or deleted. @param {(value: T) => string} summary */
  earlierView(summary) {
    const rows = this.versions.slice(0, -1).reverse().filter((version) => summary(this.read(version))).map((version) => {
      const drop = () => {
        remove([version]);
        redraw();
      };
      const restore = () => {
        this.set(this.read(version), true);
        drop();
      };
      return h("li", { class: "line spread" },
        h("span", {}, h("small", {}, dateText(version.at), " "), summary(this.read(version)).slice(0, 300)),
        h("span", {}, button(say("戻す", "Restore"), restore, { class: "restore" }), " ", button(say("削除", "Delete"), drop)));
    });
    return rows.length > 0 && h("div", { id: "earlier" }, folded(say(`前の入力に戻す（${rows.length}）`, `Earlier work (${rows.length})`), h("ul", { class: "plain" }, rows)));
  }
}
