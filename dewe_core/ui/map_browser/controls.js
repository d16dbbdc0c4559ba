// The elements of a map. Users' text is only ever set as `textContent`.

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function swatch(text, color, className = "") {
  const element = make("span", { className: `swatch ${className}`, textContent: text });
  element.style.setProperty("--swatch", color);
  return element;
}

export const button = (textContent, ariaLabel, onclick) =>
  make("button", { textContent, ariaLabel, title: ariaLabel, onclick });

// A slider from 0 to `last` that can play itself. It rests only on whole numbers, and reports those to `on.rest`.
export class Player {
  value = 0;
  last = 0;
  playing = false;
  #target = null;

  constructor(name, label, secondsForAll, on) {
    Object.assign(this, { name, secondsForAll, on });
    this.button = button("", "", () => (this.playing ? this.rest(this.value) : this.play()));
    this.slider = make("input", { type: "range", min: 0, step: "any", ariaLabel: label });
    this.slider.oninput = () => (this.set(+this.slider.value), on.change());
    this.slider.onchange = () => this.rest(+this.slider.value);
    this.slider.onkeydown = event => {
      const step = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (step) (event.preventDefault(), this.rest(this.stop + step));
    };
    this.output = make("output", { ariaLive: "off" });
    this.element = make("div", { className: "film" }, this.button, this.slider, this.output);
  }

  get stop() {
    return this.#target ?? Math.round(this.value);
  }

  get moving() {
    return this.playing || this.#target != null;
  }

  set(value) {
    [this.value, this.playing, this.#target] = [value, false, null];
  }

  play() {
    this.set(this.stop == this.last ? 0 : this.value);
    this.playing = true;
    this.on.rest();
  }

  rest(value) {
    [this.playing, this.#target] = [false, Math.min(Math.max(Math.round(value), 0), this.last)];
    this.on.rest();
  }

  advance(seconds) {
    const step = (seconds * this.last) / this.secondsForAll,
      away = this.#target - this.value;
    if (this.playing && (this.value += step) >= this.last) this.rest((this.value = this.last));
    else if (this.#target != null && Math.abs(away) <= 2 * step) this.set(this.#target);
    else if (this.#target != null) this.value += 2 * step * Math.sign(away);
  }

  show(text) {
    const action = this.playing ? "Pause" : this.stop % this.last ? "Play" : this.name;
    if (this.button.textContent != action) Object.assign(this.button, { textContent: action, ariaLabel: action });
    if (this.output.textContent != text) this.output.textContent = this.slider.ariaValueText = text;
    Object.assign(this.slider, { max: this.last, value: this.value });
  }
}
