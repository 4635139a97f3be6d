// The study app's entry point. It draws the header and the screen that the URL names.
import { byId, fill, h, say } from "../../../trace/player/dom.js";
import { anyScreen } from "./any.js";
import { dataScreen } from "./data.js";
import { showEngine, startEngine } from "./engine.js";
import { examScreen } from "./exam.js";
import { followKeyboard } from "./fields.js";
import { route } from "./links.js";
import { practiceScreen } from "./practice.js";
import { puzzlesScreen } from "./puzzles.js";
import { stepsScreen } from "./steps.js";
import { load, replaceWork, save, state } from "./store.js";
import { button, notify } from "./widgets.js";

/** @type {Record<string, (part: string) => HTMLElement>} */
const SCREENS = { exam: examScreen, practice: practiceScreen, any: anyScreen, puzzles: puzzlesScreen, data: dataScreen };

/** The scroll position of each screen, by URL. @type {Map<string, number>} */
const scrolled = new Map();

function switchLanguage() {
  state.lang = say("en", "ja");
  save();
  draw();
  byId("language").focus();
}

/** @param {string} current */
function drawHeader(current) {
  const titles = say("問3,練習,ほかの問題,パズル,記録", "Exam,Practice,Paste,Puzzles,Data").split(",");
  const tabs = Object.keys(SCREENS).map((name, n) => h("a", { href: `#/${name}`, "aria-current": name === current && "page" }, titles[n]));
  const other = button(say("EN", "日本語"), switchLanguage, { id: "language", lang: say("en", "ja"), "aria-label": say("EN: English", "日本語") });
  fill(byId("top"), h("b", {}, "bfs-lab"), h("nav", { "aria-label": say("画面", "Screens") }, tabs), other);
  document.title = `${titles[Object.keys(SCREENS).indexOf(current)] ?? say("トレース", "Steps")} - bfs-lab`;
}

function draw() {
  document.documentElement.lang = state.lang === "en" ? "en" : "ja";
  const { screen, part, value } = route();
  if (value === undefined) notify(say("このリンクは途中で切れているようで、読めません。", "This link cannot be read. Part of it may be missing."));
  if (value !== null && (screen === "exam" || screen === "any")) {
    if (value) replaceWork(screen, value);
    history.replaceState(history.state, "", `#/${screen}`);
  }
  const current = screen === "steps" || Object.hasOwn(SCREENS, screen) ? screen : "exam";
  byId("keys").hidden = true;
  drawHeader(current);
  fill(byId("screen"), current === "steps" ? stepsScreen(value) : SCREENS[current](part));
  showEngine();
}

addEventListener("redraw", draw);
addEventListener("storage", () => {
  load(); // another tab has saved
  draw();
});
addEventListener("hashchange", (event) => {
  scrolled.set(event.oldURL, scrollY);
  byId("notice").hidden = true;
  history.replaceState({ hasEarlier: true }, "");
  draw();
  byId("screen").focus({ preventScroll: true });
  // Scroll after the cached verdicts are drawn, because they make the page longer.
  setTimeout(() => route().screen !== "steps" && scrollTo(0, scrolled.get(location.href) ?? 0));
  scrollTo(0, 0);
});

history.scrollRestoration = "manual";
load();
startEngine();
followKeyboard();
draw();
