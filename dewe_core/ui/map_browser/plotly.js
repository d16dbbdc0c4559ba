// What plotly.js does for a map: dragging, zooming, the lasso, and saving as SVG or PNG.

let loading;

export function library() {
  return (loading ??= new Promise((loaded, failed) => {
    const script = Object.assign(document.createElement("script"), { src: new URL("plotly.min.js", import.meta.url) });
    script.onload = () => loaded(window.Plotly);
    script.onerror = () => ((loading = null), failed(new Error("plotly.js could not be loaded")));
    document.head.append(script);
  }));
}

const CLEAR = "rgba(0,0,0,0)",
  NO_MARGIN = { l: 0, r: 0, t: 0, b: 0 };
const hidden = range => ({ visible: false, range });

// Lays a clear plot over a panel. Its axes run from 0 to 1 as each gesture begins, and `on.move` gets the part of the
// panel that should now fill it. So one view can drive all the panels, in 2D or 3D, while their points move.
export async function listen(element, on) {
  const Plotly = await library(),
    whole = () => ({ "xaxis.range": [0, 1], "yaxis.range": [0, 1], selections: [] });
  // Plotly offers a lasso only where there is something to select.
  const anchor = { x: [0.5], y: [0.5], mode: "markers", opacity: 0, hoverinfo: "none" };
  const layout = { xaxis: hidden([0, 1]), yaxis: hidden([0, 1]), margin: NO_MARGIN, dragmode: "pan", hovermode: false };
  const looks = { paper_bgcolor: CLEAR, plot_bgcolor: CLEAR, newselection: { line: { color: on.color, width: 2 } } };
  const config = { displayModeBar: false, scrollZoom: true, doubleClick: false, showTips: false };
  await Plotly.newPlot(element, [anchor], { ...layout, ...looks }, config);

  const windowOf = change =>
    ["xaxis", "yaxis"].flatMap(axis => [0, 1].map(end => change[`${axis}.range[${end}]`] ?? end));
  const moves = change => Object.keys(change).some(key => key.includes(".range["));
  element.on("plotly_relayouting", change => moves(change) && on.move(windowOf(change), false));
  element.on("plotly_relayout", change => {
    if (!moves(change)) return;
    on.move(windowOf(change), true);
    Plotly.relayout(element, whole());
  });
  element.on("plotly_selected", selection => {
    if (!selection?.lassoPoints || !element.layout.selections?.length) return;
    on.lasso(selection.lassoPoints);
    Plotly.relayout(element, whole());
  });
  return {
    setTool: dragmode => Plotly.relayout(element, { dragmode }),
    resize: () => Plotly.relayout(element, { width: element.clientWidth, height: element.clientHeight }),
    close: () => Plotly.purge(element),
  };
}

// Plotly reads tags in a text, and TeX between dollar signs.
const escaped = text => text.replace(/[&<>$]/g, mark => `&#${mark.charCodeAt(0)};`);

// The panels side by side, as they are on the screen, in black on white for a paper or a slide.
export async function save(format, pictures, titles, groups, theme) {
  const data = [],
    annotations = [],
    top = 32,
    ink = "#1F2328",
    family = "Arial, Helvetica, sans-serif";
  const width = pictures.reduce((sum, picture) => sum + picture.width, 0),
    height = pictures[0].height;
  let left = 0;
  const trace = (points, more) =>
    data.push({ x: points.map(([x]) => left + x), y: points.map(([, y]) => y), showlegend: false, ...more });
  const write = (text, x, y, { size, weight, boxed }) =>
    annotations.push({
      text: escaped(text),
      x: left + x,
      y,
      showarrow: false,
      borderpad: 0,
      bgcolor: boxed ? "rgba(255,255,255,0.85)" : CLEAR,
      font: { size, weight, color: ink },
    });
  pictures.forEach((picture, at) => {
    const inside = ([x, y]) => x >= 0 && y >= 0 && x <= picture.width && y <= height;
    for (const { color, alpha, places } of picture.layers) {
      const points = places.map(place => picture.pixels.subarray(3 * place, 3 * place + 2)).filter(inside);
      trace(points, { mode: "markers", marker: { color, opacity: alpha, size: 2 * picture.radius } });
    }
    for (const { path, color, width, alpha } of picture.lines) {
      const points = Array.from({ length: path.length / 2 }, (_, step) => path.slice(2 * step, 2 * step + 2));
      const line = { color: color == theme.ink ? ink : color, width };
      trace(
        points.map(point => (inside(point) ? point : [NaN, NaN])),
        { mode: "lines", opacity: alpha, line },
      );
    }
    trace(picture.rings.map(({ x, y }) => [x, y]).filter(inside), {
      mode: "markers",
      marker: { color: theme.accent, size: 10 },
    });
    // Arial is wider than the page's font, so it is set smaller to fit the same room.
    for (const { text, x, y, style } of picture.labels) write(text, x, y, { ...style, size: 0.88 * style.size });
    write(titles[at], picture.width / 2, -top / 2, { size: 17, weight: 700 });
    left += picture.width;
  });
  for (const { name, color } of groups.length > 1 ? groups : [])
    trace([[NaN, NaN]], { mode: "markers", name: escaped(name), marker: { color, size: 9 }, showlegend: true });
  const layout = {
    xaxis: hidden([0, width]),
    yaxis: hidden([height, -top]),
    margin: { ...NO_MARGIN, b: 50, autoexpand: false },
    legend: { orientation: "h", y: 0, yanchor: "top" },
    font: { family },
    annotations,
  };
  const options = { format, filename: "map", width, height: height + top + 50, scale: format == "png" ? 3 : 1 };
  await (await library()).downloadImage({ data, layout }, options);
}
