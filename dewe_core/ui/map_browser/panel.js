// One model's map: its heading, its canvases, and the pointer on it.

import { make, swatch } from "./controls.js";
import { paint, paintHover } from "./paint.js";
import { compose, hit } from "./picture.js";
import { listen } from "./plotly.js";
import { camera, during, mix, pointAt, reordered } from "./positions.js";

const LIVE_TRAIL = 14;
const TRUST = "The share of a term's 10 nearest terms by cosine that are also its 10 nearest on this map.";

export class Panel {
  // Where the dots and the marks were when the current glide began, and where they are now.
  #from = null;
  #now = null;
  #visited = new Map();

  constructor(map) {
    this.map = map;
    this.note = make("span", { className: "note", title: TRUST });
    this.heading = make("div", { className: "heading" }, make("span"), this.note);
    [this.canvas, this.hoverCanvas, this.plot] = [
      make("canvas", { role: "img" }),
      make("canvas", { className: "hover" }),
      make("div"),
    ];
    this.stage = make("div", { className: "stage" }, this.canvas, this.hoverCanvas, this.plot);
    this.element = make("div", { className: "panel" }, this.heading, this.stage);

    this.stage.onpointerenter = () => map.data.tools.includes("zoom") && this.listen();
    this.stage.onpointermove = event => map.hover(event.buttons ? null : this.#under(event));
    this.stage.onpointerleave = () => map.hover(null);
    // Plotly covers the page during a drag, so the release does not reach the panel.
    this.stage.onpointerdown = down => {
      const released = up =>
        Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) < 5 &&
        map.click(this.#under(down), up.shiftKey);
      if (!down.button) addEventListener("pointerup", released, { once: true });
    };
    this.resizing = new ResizeObserver(() => (map.redraw(), this.gestures?.then(plot => plot.resize())));
    this.resizing.observe(this.stage);
  }

  // Plotly is large, so a map that is only watched never loads it.
  listen() {
    const on = {
      color: this.map.theme.accent,
      move: (part, done) => this.map.move(this, part, done),
      lasso: outline => this.#lasso(outline),
    };
    return (this.gestures ??= listen(this.plot, on));
  }

  close() {
    this.resizing.disconnect();
    this.gestures?.then(plot => plot.close());
  }

  describe(about) {
    if (about.title != this.about?.title || about.color != this.about.color)
      this.heading.firstChild.replaceWith(swatch(about.title, about.color, "title"));
    if (this.note.textContent != about.note) this.note.textContent = about.note;
    this.about = about;
  }

  // Call this just after the map has changed its layout. `placeOf` is of the terms that it had before.
  beginGlide(placeOf) {
    if (!this.#now) return;
    const { terms, frames, data } = this.map,
      { dots, marks } = this.#now;
    this.#from = {
      marks,
      dots: placeOf == this.map.placeOf ? dots : reordered(dots, placeOf, terms, frames[this.about.spaces[0]].at(-1)),
    };
    const longer = ([name, point]) => [name, [...(this.#visited.get(name) ?? []), point].slice(-LIVE_TRAIL)];
    this.#visited = new Map(data.live ? [...marks].map(longer) : []);
  }

  draw(moment) {
    const { map } = this,
      { data } = map,
      { back, share, glide } = moment,
      [first, second] = this.about.spaces;
    const [width, height] = [this.stage.clientWidth, this.stage.clientHeight];
    if (!width) return;
    // UMAP's distances have no unit, so little is lost by a stretch. PCA keeps its shape where it can be studied.
    const solid = data.dims == 3,
      widest = !solid && (data.method == "UMAP" || !data.tools.length) ? 1.6 : 1;
    const lens = { solid, width, height, widest, margin: data.arrows ? 44 : 12 };
    const { scale, project } = camera(moment.box, map.view, lens);
    const between = (from, to, back) =>
      first == second ? during(from, back) : mix(during(from, back), during(to, back), share);
    const glided = (from, to) => (from ? mix(from, to, glide) : to);
    const side = share < 0.5 ? first : second;

    const dots = glided(this.#from?.dots, between(map.frames[first], map.frames[second], back));
    const marks = [...(map.marks[side] ?? [])].flatMap(([name, { kind, frames }]) => {
      const [from, to] = [first, second].map(space => map.marks[space].get(name)?.frames ?? frames);
      // Neighbors belong to one epoch, and a term that the history does not follow has no earlier place.
      if ((kind == "neighbor" && !moment.asSent) || (back > 0 && frames.length == 1)) return [];
      const point = glided(this.#from?.marks.get(name), between(from, to, back));
      const past = frames.map((_, frame) => frames.length - 1 - frame).filter(earlier => earlier > back);
      const trail =
        first != second
          ? [during(from, back)]
          : data.live
            ? (this.#visited.get(name) ?? [])
            : past.map(earlier => during(frames, earlier));
      return [
        {
          name,
          kind,
          point,
          pixel: project(point),
          trail: kind == "neighbor" ? [] : trail.flatMap(each => [...project(each).subarray(0, 2)]),
        },
      ];
    });
    this.#now = { dots, marks: new Map(marks.map(({ name, point }) => [name, point])) };
    this.scale = scale;

    // While points move, the labels that are up keep their priority, so that they do not flicker.
    const labelled =
      moment.moving && !map.selected.size
        ? (this.picture?.labels ?? []).map(label => map.placeOf.get(label.name)).filter(place => place >= 0)
        : [];
    const settled = back == 0 && (first == second || share % 1 == 0);
    const { terms, groups, filmed, theme } = map;
    // A few selected terms are marked, so the rest need not be greyed out.
    const selected = marks.some(mark => mark.kind == "chosen") ? new Set() : map.selected;
    this.picture = this.canvas.picture = compose({
      ...{ width, height, terms, groups, selected, filmed, theme, marks, labelled },
      pixels: project(dots),
      zoom: map.view.zoom[2],
      arrows: data.arrows,
      regions: settled ? map.regions[side] : [],
      fade: Math.max(1 - back, 0),
    });
    paint(this.canvas, this.picture, theme);
    this.note.style.visibility = back ? "hidden" : "";
    this.canvas.ariaLabel = `A map of ${terms.length} terms by ${this.about.title}: ${this.picture.labels.map(label => label.name).join(", ")}`;
  }

  drawHover(name) {
    if (!this.picture) return;
    const ring = this.picture.rings.find(ring => ring.name == name),
      place = this.map.placeOf.get(name);
    paintHover(
      this.hoverCanvas,
      this.picture,
      this.map.theme,
      name,
      ring ? [ring.x, ring.y] : place >= 0 && pointAt(this.picture.pixels, place),
    );
    this.stage.classList.toggle("pointing", name != null && this.map.data.clickable);
  }

  #under({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return this.picture ? hit(this.picture, this.map.terms, clientX - left, clientY - top) : null;
  }

  #lasso({ x, y }) {
    const { width, height, pixels, layers } = this.picture,
      outline = new Path2D(),
      pen = new OffscreenCanvas(1, 1).getContext("2d");
    x.forEach((_, at) => outline.lineTo(x[at] * width, (1 - y[at]) * height));
    const inside = place => pen.isPointInPath(outline, pixels[3 * place], pixels[3 * place + 1]);
    this.map.pick(layers.flatMap(layer => layer.places.filter(inside)).sort((a, b) => a - b));
  }
}
