// Placing labels so that none overlaps another, or the panel's edge. Widths are those of the real font.

const LONGEST = 26;
const DIRECTIONS = [
  [0, -1],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0.8, -0.8],
  [-0.8, -0.8],
  [0.8, 0.8],
  [-0.8, 0.8],
];
const ruler = new OffscreenCanvas(1, 1).getContext("2d"),
  widths = new Map();
document.fonts.addEventListener("loadingdone", () => widths.clear());

export const fontOf = style => `${style.weight} ${style.size}px ${style.family}`;

function sized(name, style) {
  const letters = name.length > LONGEST ? [...name] : [],
    font = fontOf(style);
  const text = letters.length > LONGEST ? letters.slice(0, LONGEST - 1).join("") + "…" : name;
  if (!widths.has(font + text)) {
    ruler.font = font;
    widths.set(font + text, ruler.measureText(text).width);
  }
  return { name, text, style, width: widths.get(font + text) + 6, height: style.size + 4 };
}

export class Labels {
  placed = [];
  #taken = [];

  constructor(width, height) {
    Object.assign(this, { width, height });
  }

  shows(x, y) {
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  // Keep a marked point clear of labels.
  avoid(x, y, radius) {
    this.#taken.push({ x, y, width: 2 * radius, height: 2 * radius });
  }

  // Centered on a spot, if there is room. `gap` keeps a dense map from being all text.
  at(name, style, x, y, gap) {
    return this.#take({ ...sized(name, style), x, y }, gap);
  }

  // In the nearest free spot around a point, with a line to it if that is far.
  beside(name, style, x, y, radius) {
    const label = sized(name, style);
    for (let distance = radius + 1; distance < 200; distance += 12) {
      for (const [right, down] of DIRECTIONS) {
        const spot = {
          x: x + right * distance + (Math.sign(right) * label.width) / 2,
          y: y + down * distance + (Math.sign(down) * label.height) / 2,
          leader: distance > radius + 1 ? [x, y, x + right * distance, y + down * distance] : null,
        };
        if (this.#take({ ...label, ...spot }, 0)) return true;
      }
    }
    return false;
  }

  #take(label, gap) {
    const { x, y, width, height } = label;
    const apart = other =>
      2 * Math.abs(x - other.x) >= width + other.width + 2 * gap ||
      2 * Math.abs(y - other.y) >= height + other.height + 2 * gap;
    const inside = this.shows(x - width / 2, y - height / 2) && this.shows(x + width / 2, y + height / 2);
    if (!inside || !this.#taken.every(apart)) return false;
    this.placed.push(label);
    this.#taken.push(label);
    return true;
  }
}
