// A picture on a canvas. Plotly's own traces take too long to move thousands of points in each frame without a GPU.

import { fontOf } from "./labels.js";

function cleared(canvas, { width, height }) {
  const size = [width, height].map(side => Math.round(side * devicePixelRatio)),
    pen = canvas.getContext("2d");
  if (canvas.width != size[0] || canvas.height != size[1]) [canvas.width, canvas.height] = size;
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(pen, { lineJoin: "round", lineCap: "round", textAlign: "center", textBaseline: "middle" });
}

function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

export function paint(canvas, picture, theme) {
  const pen = cleared(canvas, picture),
    { pixels, width, height } = picture;
  for (const { color, alpha, places } of picture.layers) {
    Object.assign(pen, { fillStyle: color, globalAlpha: alpha });
    for (const place of places) {
      const x = pixels[3 * place],
        y = pixels[3 * place + 1],
        radius = picture.radius * Math.max(1 + pixels[3 * place + 2], 0.4);
      if (x < -9 || y < -9 || x > width + 9 || y > height + 9) continue;
      if (radius < 1.2) {
        pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius); // It looks the same, and is quicker.
      } else {
        circle(pen, x, y, radius);
        pen.fill();
      }
    }
  }
  for (const { path, color, width, alpha, trail } of picture.lines) {
    Object.assign(pen, { strokeStyle: color, lineWidth: width });
    for (let end = 4; end <= path.length; end += 2) {
      pen.globalAlpha = alpha * (trail ? 0.15 + 0.85 * (end / path.length) ** 2 : 1); // A trail fades with age.
      pen.beginPath();
      pen.moveTo(path[end - 4], path[end - 3]);
      pen.lineTo(path[end - 2], path[end - 1]);
      pen.stroke();
    }
  }
  Object.assign(pen, { strokeStyle: theme.paper, lineWidth: 1.5, globalAlpha: 1 });
  for (const { x, y, radius, color } of picture.rings) {
    pen.fillStyle = color;
    circle(pen, x, y, radius);
    pen.fill();
    pen.stroke();
  }
  for (const label of picture.labels) write(pen, label, theme);
}

function write(pen, { text, style, x, y, width, height }, theme) {
  Object.assign(pen, {
    font: fontOf(style),
    fillStyle: theme.paper,
    strokeStyle: theme.paper,
    lineWidth: 4,
    globalAlpha: 0.85,
  });
  if (style.boxed) {
    pen.beginPath();
    pen.roundRect(x - width / 2, y - height / 2, width, height, 4);
    pen.fill();
  } else {
    pen.strokeText(text, x, y + 1);
  }
  Object.assign(pen, { fillStyle: theme.ink, globalAlpha: 1 }).fillText(text, x, y + 1);
}

// The term under the pointer has a canvas of its own, so that hovering does not paint the whole map again.
export function paintHover(canvas, picture, theme, name, pixel) {
  const pen = cleared(canvas, picture);
  canvas.dataset.term = pixel ? name : "";
  if (!pixel || pixel[0] < 0 || pixel[1] < 0 || pixel[0] > picture.width || pixel[1] > picture.height) return;
  const [x, y] = pixel,
    style = { size: 16, weight: 600, family: theme.font, boxed: true };
  circle(Object.assign(pen, { strokeStyle: theme.ink, lineWidth: 2.5, font: fontOf(style) }), x, y, 7);
  pen.stroke();
  const width = pen.measureText(name).width + 12,
    middle = Math.min(Math.max(x, width / 2), picture.width - width / 2);
  const inverted = { ink: theme.paper, paper: theme.ink };
  write(pen, { text: name, style, x: middle, y: y < 36 ? y + 23 : y - 23, width, height: 24 }, inverted);
}
