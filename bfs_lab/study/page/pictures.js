// Drawing on canvases: a board of each puzzle, the queue and the search tree.

const COLOURS = Object.fromEntries(
  ["ink", "faint", "rule", "current", "waiting", "done", "terminal", "goal"].map((name) => [
    name,
    getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim(),
  ]),
);
const STAR = [1, 4, 3, 4, 1].flatMap((length, row) =>
  Array.from({ length }, (_, n) => [0.5 + (n - (length - 1) / 2) * 0.245, 0.5 + (row - 2) * 0.212]),
);

function cleared(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  return { pen, width, height };
}

function write(pen, text, x, y, size, colour) {
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.fillStyle = colour;
  pen.fillText(text, x, y + size * 0.05);
}

function disc(pen, x, y, radius, fill, outline) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
  if (outline) {
    pen.strokeStyle = outline;
    pen.stroke();
  }
}

function line(pen, from, to, colour, thickness = 1) {
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  pen.strokeStyle = colour;
  pen.lineWidth = thickness;
  pen.stroke();
  pen.lineWidth = 1;
}

// Each of these draws a board in the square of side `size` whose centre is (x, y).
const BOARDS = {
  tiles(pen, board, x, y, size, colour) {
    const cells = board.split(" ");
    const side = Math.round(Math.sqrt(cells.length));
    const cell = size / side;
    const gap = Math.max(0.5, cell * 0.04);
    pen.fillStyle = "#eef2f7";
    pen.fillRect(x - size / 2, y - size / 2, size, size);
    cells.forEach((tile, n) => {
      if (Number(tile) === cells.length) return;
      const left = x - size / 2 + (n % side) * cell;
      const top = y - size / 2 + Math.floor(n / side) * cell;
      pen.fillStyle = colour;
      pen.fillRect(left + gap, top + gap, cell - 2 * gap, cell - 2 * gap);
      if (cell >= 8) write(pen, tile, left + cell / 2, top + cell / 2, cell * 0.66, "white");
    });
  },

  star(pen, board, x, y, size, colour) {
    const places = STAR.map(([across, down]) => [x + (across - 0.5) * size, y + (down - 0.5) * size]);
    for (const a of places) {
      for (const b of places) {
        if (Math.hypot(a[0] - b[0], a[1] - b[1]) < size * 0.25) line(pen, a, b, COLOURS.terminal);
      }
    }
    board.split(" ").forEach((piece, n) => {
      if (piece !== "0") disc(pen, ...places[n], size * 0.072, piece === "1" ? colour : "white", colour);
    });
  },

  chessboard(pen, square, x, y, size, colour) {
    disc(pen, x, y, size / 2, colour);
    write(pen, square, x, y, size * 0.5, "white");
  },
};

// `marks` maps a square's name to its colour and label.
function drawChessboard(canvas, marks, goal) {
  const { pen, width, height } = cleared(canvas);
  const cell = Math.min(width, height) / 8.6;
  const left = (width - cell * 7.4) / 2;
  for (let n = 0; n < 8; n++) {
    write(pen, 8 - n, left - cell * 0.3, (n + 0.5) * cell, cell * 0.45, COLOURS.faint);
    write(pen, "abcdefgh"[n], left + (n + 0.5) * cell, cell * 8.3, cell * 0.45, COLOURS.faint);
    for (let row = 0; row < 8; row++) {
      const name = "abcdefgh"[n] + (8 - row);
      const [x, y] = [left + (n + 0.5) * cell, (row + 0.5) * cell];
      pen.fillStyle = name === goal ? "#86efac" : (n + row) % 2 ? COLOURS.rule : "#f8fafc";
      pen.fillRect(x - cell / 2, y - cell / 2, cell, cell);
      if (marks.has(name)) {
        disc(pen, x, y, cell * 0.4, marks.get(name).colour);
        write(pen, marks.get(name).label, x, y, cell * 0.55, "white");
      }
    }
  }
}

function drawBoard(canvas, picture, board, colour) {
  const { pen, width, height } = cleared(canvas);
  if (board) BOARDS[picture](pen, board, width / 2, height / 2, Math.min(width, height) - 4, colour);
}

function drawQueue(canvas, picture, count, boardAt) {
  const { pen, width, height } = cleared(canvas);
  const size = Math.min(height, picture === "chessboard" ? 36 : Math.max(36, width / 10));
  const pitch = size + 6;
  const columns = Math.floor(width / pitch);
  const room = columns * Math.max(1, Math.floor(height / pitch));
  const shown = count > room ? room - 1 : count;
  const place = (n) => [(n % columns) * pitch + size / 2, Math.floor(n / columns) * pitch + size / 2];
  for (let n = 0; n < shown; n++) BOARDS[picture](pen, boardAt(n), ...place(n), size, COLOURS.waiting);
  if (shown < count) write(pen, `+${count - shown}`, ...place(shown), 14, COLOURS.faint);
}

// One row for each depth, laid out once for the whole trace so that no node jumps sideways. Nodes
// are made in breadth-first order, so no two edges cross.
function layOut(nodes) {
  const rows = [];
  for (const node of nodes) (rows[node.depth] ??= []).push(node);
  for (const row of rows) {
    // The last row is unfinished: it reaches about as far as its last parent does.
    const { parent } = row.at(-1);
    const reach = parent && row === rows.at(-1) ? parent.across + parent.share / 2 : 1;
    row.forEach((node, n) => {
      node.share = reach / row.length;
      node.across = (n + 0.5) * node.share;
    });
  }
}

// A row shows boards while they fit, and dots after that. The way to the current node is boards.
function drawTree(canvas, picture, nodes, colourOf, current) {
  const { pen, width, height } = cleared(canvas);
  const pitch = height / Math.max((nodes.at(-1)?.depth ?? 0) + 1, 3);
  const largest = Math.min(pitch * 0.72, picture === "chessboard" ? 30 : 90);
  for (const node of nodes) {
    node.place = [largest / 2 + node.across * (width - largest), (node.depth + 0.5) * pitch];
    node.size = Math.min(largest, node.share * (width - largest) * 0.9);
  }
  const way = [];
  for (let node = current; node; node = node.parent) way.push(node);
  for (const node of nodes) if (node.parent) line(pen, node.parent.place, node.place, COLOURS.terminal);
  for (const node of way) {
    if (node.parent) line(pen, node.parent.place, node.place, COLOURS.current, 2);
    node.size = largest;
  }
  for (const node of [...nodes, ...way]) {
    if (node.size >= 18) BOARDS[picture](pen, node.board, ...node.place, node.size, colourOf(node));
    else disc(pen, ...node.place, Math.min(5, Math.max(1.2, node.size / 2)), colourOf(node));
  }
}
