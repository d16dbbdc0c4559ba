// A plotly figure that is updated in place, in the page's theme.

import { library } from "./plotly.js";

export async function render({ parentElement, data: { traces, layout, alt } }) {
  const element = parentElement.querySelector(".dewe-chart"),
    turn = (element.turn = (element.turn ?? 0) + 1);
  const Plotly = await library();
  const style = getComputedStyle(element),
    css = name => style.getPropertyValue(`--st-${name}`);
  const axis = { gridcolor: css("border-color"), zeroline: false, fixedrange: true };
  const font = { color: css("text-color"), family: css("font"), size: 14 },
    clear = css("background-color");
  const template = { layout: { font, paper_bgcolor: clear, plot_bgcolor: clear, xaxis: axis, yaxis: axis } };
  element.ariaLabel = alt;
  await Plotly.react(element, traces, { ...layout, template }, { displayModeBar: false, responsive: true });
  // Streamlit also calls this if a newer render overtook this one.
  return () => turn == element.turn && Plotly.purge(element);
}
