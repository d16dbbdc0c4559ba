// Maps side by side, with one view for all of them. Python sends the layouts, neighbors and regions; this only draws.

import { button, make, Player, swatch } from "./controls.js";
import { Panel } from "./panel.js";
import { save } from "./plotly.js";
import { ease, framesOf, mix, unpack } from "./positions.js";

const GLIDE_MS = 800,
  LONGEST_GLIDE_MS = 4000;
const NARROWEST_PANEL = 230,
  TALLEST = 900;
const HOME = { zoom: [0, 0, 1], turn: [0.5, 0.35] };
const MORPH_STOPS = 10;
const maps = new WeakMap();

// Streamlit calls this on each rerun that changes the data or the theme, and the result once the map leaves the page.
// It also calls the result of a render that a newer one overtook, which must then do nothing.
export function render({ parentElement, data, setTriggerValue }) {
  if (!maps.has(parentElement)) maps.set(parentElement, new Maps(parentElement));
  const map = maps.get(parentElement);
  map.update(data, setTriggerValue);
  const turn = map.updates;
  return () => turn == map.updates && (map.close(), maps.delete(parentElement));
}

function numbers(text, otherwise) {
  const values = text.split("_").map(Number);
  return values.length == otherwise.length && values.every(Number.isFinite) ? values : otherwise;
}

const limited = ([x, y, factor]) => [x, y, Math.min(Math.max(factor, 0.5), 500)];

class Maps {
  panels = [];
  view = { ...HOME };
  #files = new Map();
  #sent = [];

  constructor(parent) {
    const on = { change: () => this.redraw(), rest: () => this.#report() };
    this.replay = new Player("Replay", "Replay training, by epoch", 10, {
      ...on,
      rest: () => ((this.replaying = true), this.#report()),
    });
    this.morph = new Player("Morph", "Morph one map into the other", 3, on);
    const zoomBy = factor => () => this.#look({ zoom: limited(this.view.zoom.with(2, this.view.zoom[2] * factor)) });
    this.buttons = {
      lasso: [
        button("Lasso", "Lasso", () => this.#setLasso(!this.lassoing)),
        button("Clear", "Clear the selection", () => this.pick([])),
      ],
      zoom: [
        button("+", "Zoom in", zoomBy(2)),
        button("−", "Zoom out", zoomBy(0.5)),
        button("Reset", "Reset the zoom", () => this.#look(HOME)),
        button("Full screen", "Full screen", () =>
          document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen?.(),
        ),
      ],
      save: ["SVG", "PNG"].map(format =>
        button(format, `Save as ${format}`, () =>
          save(
            format.toLowerCase(),
            this.panels.map(panel => panel.picture),
            this.data.panels.map(panel => panel.title),
            this.groups,
            this.theme,
          ),
        ),
      ),
    };
    this.bar = make(
      "div",
      { className: "bar" },
      this.replay.element,
      this.morph.element,
      ...Object.values(this.buttons).flat(),
    );
    [this.grid, this.legend] = [make("div", { className: "panels" }), make("div", { className: "legend" })];
    this.status = make("span", { className: "status", role: "status" });
    this.root = make(
      "div",
      { className: "dewe-map" },
      this.bar,
      this.grid,
      make("div", { className: "bar" }, this.legend, this.status),
    );
    this.bar.hidden = true;
    parent.append(this.root);

    this.closing = new AbortController();
    addEventListener("resize", () => this.#fit(), { signal: this.closing.signal });
    document.fonts.addEventListener("loadingdone", () => this.redraw(), { signal: this.closing.signal });
    this.resizing = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
    this.resizing.observe(parent.closest("[data-testid=stMainBlockContainer]") ?? parent);
  }

  close() {
    this.closing.abort();
    this.resizing.disconnect();
    this.panels.forEach(panel => panel.close());
    this.root.remove();
  }

  async update(data, send) {
    const turn = (this.updates = (this.updates ?? 0) + 1),
      addresses = [data.terms, data.layout, data.film];
    const fetched = address => address && fetch(address).then(response => response.json());
    this.#files = new Map(addresses.map(address => [address, this.#files.get(address) ?? fetched(address)]));
    this.send = send;
    this.root.ariaBusy = true;
    let files;
    try {
      files = await Promise.all(addresses.map(address => this.#files.get(address)));
    } catch {
      this.#files.clear();
      this.status.textContent = "The map could not be fetched. Reload the page.";
      return;
    }
    // On a slow network a newer update may be waiting already. This one is still better than the last.
    if (turn < this.taken || this.closing.signal.aborted) return;
    this.taken = turn;
    this.#take(data, ...files);
  }

  #take(data, { terms, groups }, layout, film) {
    const { data: last, placeOf } = this,
      style = getComputedStyle(this.root),
      css = name => style.getPropertyValue(`--st-${name}`);
    this.theme = {
      ink: css("text-color"),
      paper: css("background-color"),
      font: css("font"),
      headingFont: css("heading-font"),
      accent: data.accent,
    };
    Object.assign(this, { data, terms, groups, regions: layout.regions, selected: new Set(data.selected) });
    if (data.terms != last?.terms) {
      this.placeOf = new Map(terms.map((term, place) => [term, place]));
      this.legend.replaceChildren(...(groups.length > 1 ? groups : []).map(group => swatch(group.name, group.color)));
    }
    const changed = ["terms", "layout", "film"].some(file => data[file] != last?.[file]);
    if (changed) {
      const ends = layout.points.map(points => unpack(points, data.dims));
      this.frames = ends.map((end, space) =>
        film ? framesOf(film.points[space], film.places, end, data.dims) : [end],
      );
      this.filmed = new Set(film?.places);
    }
    const framesOfMark = ({ trail, point }) => framesOf(trail ?? [], [0], unpack(point, data.dims), data.dims);
    this.marks = data.marks.map(
      marks => new Map(marks.map(mark => [mark.name, { kind: mark.kind, frames: framesOfMark(mark) }])),
    );

    while (this.panels.length < data.panels.length) this.panels.push(new Panel(this));
    for (const panel of this.panels.splice(data.panels.length)) (panel.close(), panel.element.remove());
    this.panels.forEach(
      (panel, at) => (panel.describe(data.panels[at]), panel.element.isConnected || this.grid.append(panel.element)),
    );
    if (changed) {
      const now = performance.now(),
        since = now - (this.glide?.began ?? now),
        to = unpack([...layout.low, ...layout.high], data.dims);
      // A live glide lasts until the next frame is likely to come, so that the motion does not stop.
      const lasts =
        !last || matchMedia("(prefers-reduced-motion)").matches
          ? 0
          : data.live
            ? Math.min(Math.max(1.2 * since, GLIDE_MS), LONGEST_GLIDE_MS)
            : GLIDE_MS;
      this.glide = { began: now, lasts, from: this.box ?? to, to };
      this.panels.forEach(panel => panel.beginGlide(placeOf));
    }
    this.#showControls();
    this.#adopt(data.view, last && String(last.epochs) == String(data.epochs));
    const center = this.marks.flatMap(marks => [...marks]).find(([, mark]) => mark.kind == "center")?.[0];
    this.seeking = last && center != this.center;
    this.center = center;
    this.#fit();
    this.redraw();
  }

  #showControls() {
    const { tools, epochs, panels, status, method } = this.data;
    for (const [tool, buttons] of Object.entries(this.buttons))
      for (const each of buttons) each.hidden = !tools.includes(tool);
    this.buttons.lasso[1].disabled =
      !this.selected.size && !this.marks.some(marks => marks.values().some(mark => mark.kind == "center"));
    this.replay.last = Math.max(epochs.length - 1, 0);
    this.morph.last = panels[0].spaces[0] == panels[0].spaces[1] ? 0 : MORPH_STOPS;
    for (const player of [this.replay, this.morph]) player.element.hidden = !player.last;
    this.bar.hidden = !tools.length;
    this.root.classList.toggle("roomy", tools.includes("lasso") && panels.length > 1);
    this.root.dataset.method = method;
    if (this.status.textContent != status) this.status.textContent = status;
  }

  // The URL is the view. A view from the server is taken, unless it only echoes one that was sent from here.
  #adopt(view, sameFilm) {
    const spelled = JSON.stringify(view),
      echo = this.#sent.indexOf(spelled),
      isNew = spelled != this.lastView;
    this.lastView = spelled;
    if (sameFilm && (!isNew || echo >= 0)) return this.#sent.splice(0, echo + 1);
    this.#sent = [];
    this.view = { zoom: limited(numbers(view.zoom, HOME.zoom)), turn: numbers(view.turn, HOME.turn) };
    this.replaying = this.data.epochs.includes(view.epoch);
    this.replay.set(this.replaying ? this.data.epochs.indexOf(view.epoch) : this.replay.last);
    this.morph.set(Math.min(Math.max(Math.round(MORPH_STOPS * numbers(view.share, [0])[0]), 0), this.morph.last));
  }

  #report() {
    for (const name in HOME) this.view[name] = this.view[name].map(value => +value.toFixed(4));
    const spell = name => (String(this.view[name]) == String(HOME[name]) ? "" : this.view[name].join("_"));
    const epoch = (this.replaying && this.data.epochs[this.replay.stop]) || "";
    const view = {
      zoom: spell("zoom"),
      turn: spell("turn"),
      epoch,
      share: String(this.morph.stop / MORPH_STOPS || ""),
    };
    if (JSON.stringify(view) != (this.#sent.at(-1) ?? this.lastView)) {
      this.#sent.push(JSON.stringify(view));
      this.send("moved", view);
    }
    this.redraw();
  }

  #look(change) {
    Object.assign(this.view, change);
    this.#report();
  }

  // Panels stand side by side if they fit, and then fill the rest of the window.
  #fit() {
    if (!this.data) return;
    const count = this.panels.length,
      stacked = count > 1 && this.root.clientWidth < count * NARROWEST_PANEL;
    const top = this.root.getBoundingClientRect().top + (this.root.closest("[data-testid=stMain]")?.scrollTop ?? 0);
    this.root.classList.toggle("stacked", stacked);
    this.root.style.setProperty("--columns", stacked ? 1 : count);
    const below = this.data.tools.length ? 12 : 20,
      tallest = Math.min(TALLEST, (1.3 * this.root.clientWidth) / count + 120);
    this.root.style.minHeight = `${Math.floor(this.data.height ?? Math.min(innerHeight - top - below, tallest))}px`;
  }

  // `part` is the left, right, bottom and top of what should fill the panel, as shares of it.
  move(panel, [left, right, bottom, top], done) {
    const {
      zoom: [x, y, factor],
      turn: [yaw, pitch],
      scale,
    } = (this.gesture ??= { ...this.view, scale: panel.scale });
    const across = ((left + right - 1) / 2) * panel.picture.width,
      up = ((bottom + top - 1) / 2) * panel.picture.height;
    if (this.data.dims == 3 && Math.abs(right - left - 1) < 1e-6)
      this.view.turn = [yaw - across / 120, pitch + up / 120];
    else this.view.zoom = limited([x + across / scale, y + up / scale, factor / (right - left)]);
    clearTimeout(this.reporting);
    if (done) [this.gesture, this.reporting] = [null, setTimeout(() => this.#report(), 200)];
    this.redraw();
  }

  hover(found) {
    if (this.hovered == found?.name) return;
    this.hovered = found?.name;
    this.panels.forEach(panel => panel.drawHover(this.hovered));
  }

  click(found, adding) {
    const before =
      adding && this.data.tools.includes("lasso") ? [...this.selected, ...(this.center ? [this.center] : [])] : [];
    if (found && this.data.clickable) this.pick([...before, found.name]);
  }

  pick(terms) {
    if (this.lassoing) this.#setLasso(false);
    this.send("picked", terms);
  }

  async #setLasso(on) {
    this.lassoing = on;
    await Promise.all(this.panels.map(async panel => (await panel.listen()).setTool(on ? "lasso" : "pan")));
    this.buttons.lasso[0].ariaPressed = this.lassoing;
  }

  redraw() {
    if (this.data) this.frame ||= requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    this.frame = null;
    if (this.closing.signal.aborted) return;
    const now = performance.now(),
      { data, replay, morph } = this,
      seconds = this.wasMoving ? Math.min(now - this.drawnAt, 250) / 1000 : 0;
    // The replay waits at its start until its film has come.
    const waiting = replay.playing && !data.film,
      glided = this.glide.lasts ? Math.min((now - this.glide.began) / this.glide.lasts, 1) : 1;
    if (!waiting && (glided == 1 || !replay.playing)) replay.advance(seconds);
    morph.advance(seconds);
    const moving = glided < 1 || (replay.moving && !waiting) || morph.moving;
    const glide = data.live ? glided : ease(glided),
      back = data.film ? replay.last - replay.value : 0;
    const sent = data.epochs.indexOf(data.view.epoch),
      asSent = !data.film || (!replay.playing && replay.value == sent);
    this.box = mix(this.glide.from, this.glide.to, glide);
    const moment = {
      box: this.box,
      glide,
      back,
      asSent,
      share: morph.value / MORPH_STOPS,
      moving: moving || data.live || Boolean(this.gesture),
    };
    for (const panel of this.panels) (panel.draw(moment), panel.drawHover(this.hovered));

    const epoch = data.epochs[Math.round(replay.value)];
    replay.show(epoch == "end" ? "End of training" : `Epoch ${epoch}`);
    morph.show(`${Math.round((100 * morph.value) / MORPH_STOPS)}%`);
    [this.wasMoving, this.drawnAt, this.root.ariaBusy] = [moving, now, moving || this.taken != this.updates];
    if (moving) this.redraw();
    if (this.seeking) this.#bringIntoView();
  }

  // A term that was just found keeps the zoom. If no panel shows it, the view slides over to it.
  #bringIntoView() {
    this.seeking = false;
    const found = this.panels.flatMap(({ picture, scale }) =>
      (picture?.rings ?? []).filter(ring => ring.kind == "center").map(ring => ({ ...picture, ...ring, scale })),
    );
    if (!found.length || found.some(({ x, y, width, height }) => x > 0 && y > 0 && x < width && y < height)) return;
    const [{ x, y, width, height, scale }] = found,
      [left, up, factor] = this.view.zoom;
    this.#look({ zoom: [left + (x - width / 2) / scale, up - (y - height / 2) / scale, factor] });
  }
}
