// Stepping through the trace. page/__init__.py makes the data.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { texts, picture } = data;
const last = data.steps.length - 1;
const FIRST_CHANGE = 8; // a step's numbers from here on are pairs: a variable and its new value

const nodes = [];
for (const [parent, board, status, decided] of data.nodes) {
  const depth = parent < 0 ? 0 : nodes[parent].depth + 1;
  nodes.push({ parent: nodes[parent], depth, board: texts[board], status: texts[status], decided });
}
layOut(nodes);

let position = 0;
let timer = null;

function element(tag, text, ...children) {
  const made = document.createElement(tag);
  made.textContent = text;
  made.append(...children);
  return made;
}

const codeRows = new Map(
  data.code.map(([number, text]) => {
    const code = element("span", text.trim());
    const indent = text.match(/^\s*/)[0].replace(/[\t\u3000]/g, "    ").length;
    code.style.paddingLeft = `${indent / (picture === "none" ? 1 : 2) + 2}ch`;
    return [number, element("div", "", element("i", number), code)];
  }),
);
byId("code").append(...codeRows.values());

function changesAt(index) {
  const step = data.steps[index];
  const changes = new Map();
  for (let n = FIRST_CHANGE; n < step.length; n += 2) changes.set(texts[step[n]], texts[step[n + 1]]);
  return changes;
}

function showCode(number) {
  const pane = byId("code");
  pane.querySelector(".lit")?.classList.remove("lit");
  const row = codeRows.get(number);
  if (!row) return;
  row.classList.add("lit");
  const top = row.offsetTop - pane.scrollTop;
  if (top < 20 || top + row.offsetHeight > pane.clientHeight - 20) {
    pane.scrollTop = row.offsetTop - pane.clientHeight / 3;
  }
}

function showVariables(changes) {
  // Replaying from the start takes about a millisecond, so going back needs no undo log.
  const values = new Map();
  for (let index = 0; index <= position; index++) {
    const step = data.steps[index];
    for (let n = FIRST_CHANGE; n < step.length; n += 2) values.set(step[n], step[n + 1]);
  }
  const rows = [];
  for (const [name, value] of values) {
    if (!texts[value]) continue; // out of scope
    const row = element("tr", "", element("th", texts[name]), element("td", texts[value]));
    row.classList.toggle("lit", changes.has(texts[name]));
    rows.push(row);
  }
  byId("variables").replaceChildren(...rows);
}

function showSearch(board, front, rear, visited, parent, count) {
  const made = nodes.slice(0, count);
  const waiting = new Set(data.queued.slice(front, rear).map((number) => nodes[number]));
  const colourOf = (node) => {
    if (node.status !== "open" && node.decided <= position) return COLOURS[node.status];
    if (node === nodes[parent]) return COLOURS.current;
    return waiting.has(node) ? COLOURS.waiting : COLOURS.done;
  };
  byId("queue-size").textContent = rear - front;
  byId("visited-size").textContent = visited;
  byId("board").setAttribute("aria-label", board);
  if (picture === "chessboard") {
    const marks = new Map();
    for (const node of made) {
      if (!marks.has(node.board)) marks.set(node.board, { colour: colourOf(node), label: node.depth });
    }
    marks.set(board, { colour: COLOURS.ink, label: "♞" });
    drawChessboard(byId("board"), marks, data.goal);
  } else {
    const solved = made.at(-1)?.status === "goal" && made.at(-1).decided <= position;
    drawBoard(byId("board"), picture, board, solved ? COLOURS.goal : COLOURS.ink);
  }
  drawQueue(byId("queue"), picture, rear - front, (n) => nodes[data.queued[front + n]].board);
  drawTree(byId("tree"), picture, made, colourOf, nodes[parent]);
}

function go(index) {
  if (last < 0) return void (byId("change").textContent = data.ending);
  position = Math.max(0, Math.min(last, index));
  const [number, note, board, ...scene] = data.steps[position];
  const changes = changesAt(position);
  const said = [...changes].filter(([, value]) => value).map((change) => change.join(" = "));
  said.push(texts[note], position === last ? data.ending : "");
  byId("change").textContent = said.filter(Boolean).join(" · ");
  byId("line").textContent = number;
  byId("position").textContent = `${position + 1} / ${last + 1}`;
  byId("slider").value = position;
  byId("first").disabled = byId("back").disabled = position === 0;
  byId("forward").disabled = byId("next-poll").disabled = position === last;
  showCode(number);
  showVariables(changes);
  if (picture !== "none") showSearch(texts[board], ...scene);
  if (position === last) play(false);
}

function play(on) {
  clearInterval(timer);
  const perSecond = Number(byId("speed").value);
  const stride = Math.ceil(perSecond / 20);
  timer = on ? setInterval(() => go(position + stride), (1000 * stride) / perSecond) : null;
  byId("play").textContent = byId("play").dataset[on ? "pause" : "play"];
}

function jump(index) {
  play(false);
  go(index);
}

const ACTIONS = {
  first: () => jump(0),
  back: () => jump(position - 1),
  forward: () => jump(position + 1),
  "next-poll": () => jump(data.polls.find((index) => index > position) ?? last),
  play() {
    if (position === last) go(0);
    play(timer === null);
  },
};
const KEYS = {
  ArrowLeft: ACTIONS.back,
  ArrowRight: ACTIONS.forward,
  Home: ACTIONS.first,
  End: () => jump(last),
  n: ACTIONS["next-poll"],
  N: ACTIONS["next-poll"],
  " ": ACTIONS.play,
};

for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
byId("slider").max = last;
byId("slider").addEventListener("input", (event) => jump(Number(event.target.value)));
byId("speed").addEventListener("change", () => play(timer !== null));
addEventListener("resize", () => go(position));
addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
go(0);
