// Draw each kind of board, and a queue of boards, on a canvas.

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {"tiles" | "star" | "chessboard"} Picture */

/** The centres of the star's cells, as fractions of the picture's width and height. */
export const STAR = [1, 4, 3, 4, 1].flatMap((length, row) =>
  Array.from({ length }, (_, n) => [0.5 + (n - (length - 1) / 2) * 0.245, 0.5 + (row - 2) * 0.212]),
);

/** @type {Map<string, string>} */
const colours = new Map();

/** Look up a colour of base.css in the current light or dark scheme. @param {string} name */
export function colour(name) {
  if (!colours.has(name)) colours.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`).trim());
  return colours.get(name) ?? "";
}

/** Clear a canvas and return its pen and size. @param {HTMLCanvasElement} canvas */
export function clearCanvas(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  colours.clear();
  return { pen, width, height };
}

/** @type {(pen: Pen, text: string | number, x: number, y: number, size: number, ink: string, widest?: number) => void} */
export const write = (pen, text, x, y, size, ink, widest) => {
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.fillStyle = ink;
  pen.fillText(String(text), x, y + size * 0.05, widest);
};

/** @type {(pen: Pen, x: number, y: number, radius: number, ink: string, outline?: string) => void} */
export const disc = (pen, x, y, radius, ink, outline) => {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = ink;
  pen.fill();
  pen.strokeStyle = outline ?? ink;
  pen.stroke();
};

/** @type {(pen: Pen, from: number[], to: number[], ink: string, thickness?: number) => void} */
export const line = (pen, from, to, ink, thickness = 1) => {
  pen.beginPath();
  pen.moveTo(from[0], from[1]);
  pen.lineTo(to[0], to[1]);
  pen.strokeStyle = ink;
  pen.lineWidth = thickness;
  pen.stroke();
  pen.lineWidth = 1;
};

/**
 * Each function draws a board in the square of side `size` whose centre is (x, y).
 * @type {Record<Picture, (pen: Pen, board: string, x: number, y: number, size: number, ink: string) => void>}
 */
export const BOARDS = {
  tiles(pen, board, x, y, size, ink) {
    const cells = board.split(" ");
    const side = Math.round(Math.sqrt(cells.length));
    const cell = size / side;
    const gap = Math.max(0.5, cell * 0.04);
    pen.fillStyle = colour("page");
    pen.fillRect(x - size / 2, y - size / 2, size, size);
    cells.forEach((tile, n) => {
      if (Number(tile) === cells.length) return;
      const left = x - size / 2 + (n % side) * cell;
      const top = y - size / 2 + Math.floor(n / side) * cell;
      pen.fillStyle = ink;
      pen.fillRect(left + gap, top + gap, cell - 2 * gap, cell - 2 * gap);
      if (cell >= 8) write(pen, tile, left + cell / 2, top + cell / 2, cell * 0.66, colour("paper"));
    });
  },

  star(pen, board, x, y, size, ink) {
    const places = STAR.map(([across, down]) => [x + (across - 0.5) * size, y + (down - 0.5) * size]);
    for (const a of places) {
      for (const b of places) {
        if (a < b && Math.hypot(a[0] - b[0], a[1] - b[1]) < size * 0.25) line(pen, a, b, colour("rule"));
      }
    }
    board.split(" ").forEach((piece, n) => {
      const [across, down] = places[n];
      if (piece !== "0") disc(pen, across, down, size * 0.074, piece === "1" ? ink : colour("paper"), ink);
      if (size >= 100) write(pen, n, across, down, size * 0.085, piece === "1" ? colour("paper") : ink);
    });
  },

  chessboard(pen, square, x, y, size, ink) {
    disc(pen, x, y, size / 2, ink);
    write(pen, square, x, y, size * 0.5, colour("paper"));
  },
};

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Map<string, {role: string, label: string | number}>} marks by the squares' names
 * @param {string} goal
 */
export function drawChessboard(canvas, marks, goal) {
  const { pen, width, height } = clearCanvas(canvas);
  const cell = Math.min(width, height) / 8.6;
  const left = (width - cell * 7.4) / 2;
  for (let n = 0; n < 8; n++) {
    write(pen, 8 - n, left - cell * 0.3, (n + 0.5) * cell, cell * 0.45, colour("faint"));
    write(pen, "abcdefgh"[n], left + (n + 0.5) * cell, cell * 8.3, cell * 0.45, colour("faint"));
    for (let row = 0; row < 8; row++) {
      const name = "abcdefgh"[n] + (8 - row);
      const [x, y, mark] = [left + (n + 0.5) * cell, (row + 0.5) * cell, marks.get(name)];
      pen.fillStyle = colour((n + row) % 2 ? "rule" : "page");
      pen.fillRect(x - cell / 2, y - cell / 2, cell, cell);
      if (mark) disc(pen, x, y, cell * 0.38, colour(mark.role));
      if (mark) write(pen, mark.label, x, y, cell * 0.55, colour("paper"));
      else if (name === goal) write(pen, "G", x, y, cell * 0.7, colour("goal"));
    }
  }
}

/** @param {HTMLCanvasElement} canvas @param {Picture} picture @param {string} board @param {string} role */
export function drawBoard(canvas, picture, board, role) {
  const { pen, width, height } = clearCanvas(canvas);
  canvas.setAttribute("aria-label", board);
  if (board) BOARDS[picture](pen, board, width / 2, height / 2, Math.max(0, Math.min(width, height) - 4), colour(role));
}

/** @param {HTMLCanvasElement} canvas @param {Picture} picture @param {number} count @param {(n: number) => string} boardAt */
export function drawQueue(canvas, picture, count, boardAt) {
  const { pen, width, height } = clearCanvas(canvas);
  const size = Math.min(height, picture === "chessboard" ? 32 : 48);
  const pitch = size + 6;
  const columns = Math.max(1, Math.floor(width / pitch));
  const room = columns * Math.max(1, Math.floor(height / pitch));
  const shown = count > room ? room - 1 : count;
  for (let n = 0; n < Math.min(count, room); n++) {
    const [x, y] = [(n % columns) * pitch + size / 2, Math.floor(n / columns) * pitch + size / 2];
    if (n < shown) BOARDS[picture](pen, boardAt(n), x, y, size, colour("waiting"));
    else write(pen, `+${count - shown}`, x, y, 14, colour("faint"));
  }
}
