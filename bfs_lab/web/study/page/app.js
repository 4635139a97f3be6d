// The study app's entry point. It draws the header and the screen that the URL names.
import { byId, fill, h, say } from "../../../trace/player/dom.js";
import { anyScreen, openWork } from "./any.js";
import { dataScreen, exportButton } from "./data.js";
import { Draft } from "./drafts.js";
import { showEngine, startEngine } from "./engine.js";
import { hasUnsaved, load } from "./events.js";
import { followKeyboard } from "./fields.js";
import { route } from "./links.js";
import { listScreen } from "./list.js";
import { practiceScreen } from "./practice.js";
import { puzzlesScreen } from "./puzzles.js";
import { questionScreen } from "./question.js";
import { sheetDraft } from "./questions.js";
import { SHEET, shaped } from "./shapes.js";
import { stepsScreen } from "./steps.js";
import { button, notify } from "./widgets.js";

/** @type {Record<string, (part: string) => HTMLElement>} */
const TABS = { "": listScreen, practice: practiceScreen, any: anyScreen, puzzles: puzzlesScreen, data: dataScreen };
/** @type {typeof TABS} */
const SCREENS = { ...TABS, exam: () => questionScreen("exam"), q: questionScreen, steps: () => stepsScreen(route().value) };
const SETTLE_MS = 100; // another tab often saves several events at once

const lang = new Draft("lang", "");
/** The scroll position of each screen, by URL. @type {Map<string, number>} */
const scrolled = new Map();
let timer = 0;

function switchLanguage() {
  lang.set(say("en", "ja"));
  redraw();
}

/** @param {string} screen */
function drawHeader(screen) {
  const titles = say("問題,練習,貼り付け,パズル,記録", "List,Practice,Paste,Puzzles,Record").split(",");
  const current = Math.max(0, Object.keys(TABS).indexOf(screen));
  const tabs = Object.keys(TABS).map((name, n) => h("a", { href: `#/${name}`, "aria-current": n === current && screen !== "steps" && "page" }, titles[n]));
  const other = button(say("EN", "日本語"), switchLanguage, { id: "language", lang: say("en", "ja"), "aria-label": say("EN: English", "日本語") });
  fill(byId("top"), h("b", {}, "bfs-lab"), h("nav", { "aria-label": say("画面", "Screens") }, tabs), other);
  document.title = `${screen === "steps" ? say("トレース", "Steps") : titles[current]} - bfs-lab`;
}

function showUnsaved() {
  const banner = byId("unsaved");
  if (banner.hidden === !hasUnsaved()) return;
  banner.hidden = !hasUnsaved();
  fill(banner,
    h("span", {}, say(
      "入力をブラウザーに保存できません。閉じる前にファイルに書き出すか、「記録」で要らない問題を消してください。",
      "The browser cannot save your work. Before you close it, export a file, or delete questions on the Record screen.")),
    exportButton());
}

/** Take the work that a link carries. What was there is kept. */
function acceptLink() {
  const { screen, part, value } = route();
  if (value === undefined) notify(say("このリンクは途中で切れているようで、読めません。", "This link cannot be read. Part of it may be missing."));
  if (value === null || !["exam", "q", "any"].includes(screen)) return;
  history.replaceState(history.state, "", location.hash.split("?")[0]);
  if (!value) return;
  if (screen === "any") {
    openWork(value);
    return notify(say("リンクの問題を、問題の一覧に加えました。", "The link's question was added to your list."));
  }
  const sheet = sheetDraft(screen === "q" ? part : "exam");
  const hadAnswers = Object.values(sheet.value.answers).some(Boolean);
  sheet.set(shaped(SHEET, value), hadAnswers);
  notify(say("リンクの解答を開きました。", "These answers came from the link. "), hadAnswers && say("あなたの解答は「前の入力に戻す」にあります。", "Yours are under Earlier work."));
}

function draw() {
  document.documentElement.lang = lang.value === "en" ? "en" : "ja";
  acceptLink();
  const { screen, part } = route();
  byId("keys").hidden = true;
  drawHeader(screen);
  fill(byId("screen"), (Object.hasOwn(SCREENS, screen) ? SCREENS[screen] : listScreen)(part));
  showEngine();
}

/** Draw the same screen again, and keep the user's place in it. */
function redraw() {
  const [screen, top] = [byId("screen"), scrollY];
  const { id, selectionStart, selectionEnd } = /** @type {HTMLInputElement} */ (document.activeElement);
  const sheetTop = screen.querySelector(".sheet")?.scrollTop ?? 0;
  screen.style.minHeight = `${screen.offsetHeight}px`; // Parts of the screen may take a moment to return.
  draw();
  const restore = () => {
    const field = /** @type {HTMLInputElement | null} */ (id && document.activeElement === document.body ? byId(id) : null);
    field?.focus({ preventScroll: true });
    if (typeof selectionStart === "number") field?.setSelectionRange(selectionStart, selectionEnd);
    screen.querySelector(".sheet")?.scrollTo(0, sheetTop);
  };
  restore();
  setTimeout(restore);
  scrollTo(0, top);
}

addEventListener("redraw", redraw);
addEventListener("saved", showUnsaved);
addEventListener("hashchange", (event) => {
  scrolled.set(event.oldURL, scrollY);
  byId("notice").hidden = true;
  byId("screen").style.minHeight = "";
  history.replaceState({ ...history.state, hasEarlier: true }, "");
  draw();
  byId("screen").focus({ preventScroll: true });
  // Scroll after the cached verdicts are drawn, because they make the page longer.
  setTimeout(() => route().screen !== "steps" && scrollTo(0, scrolled.get(location.href) ?? 0));
  scrollTo(0, 0);
});

history.scrollRestoration = "manual";
load(() => {
  clearTimeout(timer);
  if (route().screen !== "steps") timer = window.setTimeout(redraw, SETTLE_MS);
});
startEngine();
followKeyboard();
draw();
