// Where the points are at a moment: between two frames of the film, two sides of a morph, and two layouts.
// A set of points is a flat array with three numbers for each.

export function unpack(flat, dims) {
  const points = new Float32Array((flat.length / dims) * 3);
  flat.forEach((value, at) => (points[Math.floor(at / dims) * 3 + (at % dims)] = value / 10000));
  return points;
}

export const mix = (from, to, share) =>
  share <= 0 ? from : share >= 1 ? to : to.map((value, at) => from[at] + (value - from[at]) * share);

export const pointAt = (points, place) => points.subarray(3 * place, 3 * place + 3);

export const ease = share => share * share * (3 - 2 * share);

// The frames of a film, each with all the map's points. Those that the film lacks stay where they end.
export function framesOf(flat, places, end, dims) {
  const points = unpack(flat, dims),
    frames = [];
  for (let first = 0; first < points.length / 3; first += places.length) {
    const frame = end.slice();
    places.forEach((place, at) => frame.set(pointAt(points, first + at), 3 * place));
    frames.push(frame);
  }
  return [...frames, end];
}

// `back` is the number of frames before the last one.
export function during(frames, back) {
  const time = Math.max(frames.length - 1 - back, 0),
    frame = Math.floor(time);
  return mix(frames[frame], frames[frame + 1], time - frame);
}

// The points of some terms in the order of others. A term that is new starts where it ends.
export function reordered(points, placeOf, terms, ends) {
  const moved = ends.slice();
  terms.forEach((term, place) => placeOf.has(term) && moved.set(pointAt(points, placeOf.get(term)), 3 * place));
  return moved;
}

// `box` has the two corners of the first view. `zoom` is an offset from its middle and a factor. A map is stretched
// to fill a wide panel by at most the factor `widest`.
export function camera(box, { zoom: [x, y, factor], turn: [yaw, pitch] }, { solid, width, height, margin, widest }) {
  const middle = [0, 1, 2].map(axis => (box[axis] + box[3 + axis]) / 2);
  const sides = [0, 1, 2].map(axis => Math.max(box[3 + axis] - box[axis], 0.1));
  const [wide, high] = solid ? Array(2).fill(Math.max(...sides) * 1.05) : sides;
  const scale = factor * Math.max(Math.min((width - 2 * margin) / wide, (height - 2 * margin) / high), 1);
  const stretch = Math.min(Math.max(((width - 2 * margin) * factor) / (wide * scale), 1), widest);
  const [cosYaw, sinYaw, cosPitch, sinPitch] = solid
    ? [Math.cos(yaw), Math.sin(yaw), Math.cos(pitch), Math.sin(pitch)]
    : [1, 0, 1, 0];

  // Pixels, and a third number for how near a point is to the eye.
  function project(points) {
    const pixels = new Float32Array(points.length);
    for (let at = 0; at < points.length; at += 3) {
      const a = points[at] - middle[0],
        b = points[at + 1] - middle[1],
        c = points[at + 2] - middle[2];
      const depth = c * cosYaw - a * sinYaw;
      pixels[at] = width / 2 + ((a * cosYaw + c * sinYaw) * stretch - x) * scale;
      pixels[at + 1] = height / 2 - (b * cosPitch - depth * sinPitch - y) * scale;
      pixels[at + 2] = solid ? (b * sinPitch + depth * cosPitch) / wide : 0;
    }
    return pixels;
  }
  return { scale, project };
}
