// One panel as dots, lines, rings and labels, in pixels. The screen and a saved SVG show the same picture.

import { Labels } from "./labels.js";
import { pointAt } from "./positions.js";

const REGIONS_UNTIL_ZOOM = 2;
const LABELS_TRIED = 1200;
const RADIUS = { center: 7, chosen: 6, neighbor: 4.5 };

export function compose(scene) {
  const { width, height, terms, theme, arrows } = scene;
  // Dots grow with the room that each has.
  const count = scene.filmed.size + (terms.length - scene.filmed.size) * scene.fade;
  const room = (Math.min(width, 1.5 * height) * height * scene.zoom) / count;
  const radius = Math.min(Math.max(0.2 * Math.sqrt(room), 0.8), 5.5);
  const picture = { width, height, pixels: scene.pixels, radius, layers: layers(scene), lines: [], rings: [] };
  const line = (path, style) => picture.lines.push({ path, color: theme.accent, width: 1.5, alpha: 0.7, ...style });

  const marks = scene.marks.filter(mark => mark.kind in RADIUS),
    center = marks.find(mark => mark.kind == "center");
  for (const {
    name,
    kind,
    pixel: [x, y],
    trail,
  } of marks) {
    const color = kind == "center" ? theme.ink : theme.accent;
    if (trail.length) line([...trail, x, y], { color, width: 2.5, alpha: 0.8, trail: name });
    if (kind == "neighbor" && center) line([center.pixel[0], center.pixel[1], x, y]);
    picture.rings.push({ name, kind, x, y, radius: RADIUS[kind], color });
  }
  picture.rings.sort((a, b) => a.radius - b.radius);
  for (const [from, to] of arrows ?? []) {
    const [x, y] = pointAt(scene.pixels, from),
      [toX, toY] = pointAt(scene.pixels, to);
    const angle = Math.atan2(toY - y, toX - x),
      style = { width: 2, alpha: 1 };
    const back = (length, turn) => [toX - length * Math.cos(angle + turn), toY - length * Math.sin(angle + turn)];
    line([x, y, ...back(radius + 1, 0)], { ...style, arrow: [terms[from], terms[to]] });
    line([...back(radius + 12, 0.3), ...back(radius + 1, 0), ...back(radius + 12, -0.3)], style);
  }

  picture.labels = label(scene, picture);
  for (const { leader } of picture.labels) if (leader) line(leader, { color: theme.ink, width: 1, alpha: 0.45 });
  return picture;
}

// Faint groups lie underneath. A selection or a mark dims the rest, and terms outside the film fade with it.
function layers({ groups, selected, filmed, fade, marks }) {
  const dim = marks.some(mark => mark.kind == "neighbor") ? 0.6 : 1;
  return groups
    .toSorted((a, b) => b.faint - a.faint)
    .flatMap(({ color, faint, places }) => {
      const alpha = (faint ? 0.4 : 0.85) * dim;
      if (!selected.size && fade == 1) return [{ color, alpha, places }];
      const alphaOf = place =>
        (!selected.size ? alpha : selected.has(place) ? 1 : 0.1) * (fade == 1 || filmed.has(place) ? 1 : fade);
      return [...Map.groupBy(places, alphaOf)]
        .filter(([alpha]) => alpha)
        .map(([alpha, places]) => ({ color, alpha, places }));
    });
}

// In order of priority: marks, regions, and then terms by their prominence, which is their order.
function label(scene, picture) {
  const { terms, pixels, theme, selected } = scene,
    labels = new Labels(scene.width, scene.height);
  const size = Math.round(Math.min(Math.max(Math.min(scene.width, scene.height) / 29, 14), 22));
  const plain = { size, weight: 400, family: theme.font, kind: "term" };
  const own = scene.arrows
    ? terms.map((name, at) => ({ name, x: pixels[3 * at], y: pixels[3 * at + 1], radius: 6 }))
    : [];
  const important = [...picture.rings, ...own].filter(({ x, y }) => labels.shows(x, y));
  important.sort((a, b) => (b.kind == "center") - (a.kind == "center"));
  for (const { x, y, radius } of important) labels.avoid(x, y, radius);
  for (const { name, kind, x, y, radius } of important) {
    const style = kind == "center" ? { size: size + 3, weight: 700 } : { size: size + 1, weight: 600 };
    labels.beside(name, { ...plain, ...style, kind: kind ?? "term", boxed: Boolean(kind) }, x, y, radius);
  }
  if (scene.arrows) return labels.placed;

  if (scene.zoom < REGIONS_UNTIL_ZOOM && !selected.size && !important.some(({ kind }) => kind != "center")) {
    const style = { size: size + 1, weight: 700, family: theme.headingFont, kind: "region", boxed: true };
    for (const { name, places } of scene.regions) {
      const mean = axis => places.reduce((sum, place) => sum + pixels[3 * place + axis], 0) / places.length;
      labels.at(name, style, mean(0), mean(1), 4);
    }
  }

  const named = new Set(picture.rings.map(ring => ring.name));
  const gap = labels.placed.length ? 12 : 7;
  const offer = place => {
    const x = pixels[3 * place],
      y = pixels[3 * place + 1];
    if (!labels.shows(x, y) || named.has(terms[place]) || (scene.fade < 0.5 && !scene.filmed.has(place))) return false;
    named.add(terms[place]);
    if (labels.at(terms[place], plain, x, y - size / 2 - picture.radius - 1, gap)) labels.placed.at(-1).place = place;
    return true;
  };
  scene.labelled.forEach(offer);
  let tried = 0;
  for (const place of selected.size ? selected : terms.keys()) if ((tried += offer(place)) > LABELS_TRIED) break;
  return labels.placed;
}

// The mark, label or dot under the pointer, in that order. Its `place` is missing if it is a mark.
export function hit(picture, terms, x, y) {
  const distance = ring => Math.hypot(ring.x - x, ring.y - y);
  const [ring] = picture.rings
    .filter(ring => distance(ring) <= ring.radius + 1)
    .sort((a, b) => distance(a) - distance(b));
  if (ring) return { name: ring.name };
  const under = label => 2 * Math.abs(label.x - x) < label.width && 2 * Math.abs(label.y - y) < label.height - 4;
  const label = picture.labels.find(label => label.style.kind != "region" && under(label));
  let best = null,
    nearest = label ? 1.5 : picture.radius + 6;
  for (const { places } of picture.layers) {
    for (const place of places) {
      const across = picture.pixels[3 * place] - x;
      const away = Math.abs(across) < nearest ? Math.hypot(across, picture.pixels[3 * place + 1] - y) : Infinity;
      if (away < nearest) [best, nearest] = [place, away];
    }
  }
  return best != null ? { name: terms[best], place: best } : label ? { name: label.name, place: label.place } : null;
}
