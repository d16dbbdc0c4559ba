"""Two buttons in the corner of every chart, which save it as SVG or PNG. A map has buttons of its own."""

import streamlit as st

from dewe_core.ui.text import run_script

_STYLE = """
.dewe-save {position: absolute; right: 0; bottom: 0; z-index: 1001; opacity: 0; display: flex; gap: 4px}
.dewe-chart .dewe-save {right: 30px; bottom: 30px}
.js-plotly-plot:hover .dewe-save, .dewe-save:focus-within {opacity: 1}
.dewe-save button {
  font: inherit; font-size: 12px; color: inherit; background: #8a8f9833; border: 0; border-radius: 4px; padding: 1px 6px
}
"""
# Plotly's own button has one format, and Streamlit sends a chart's settings as JSON, which cannot hold another button.
_SCRIPT = """
window.deweSavesCharts ??= addEventListener("pointerover", event => {
  const chart = event.target.closest?.(".stPlotlyChart .js-plotly-plot, .dewe-chart.js-plotly-plot");
  if (!chart || chart.querySelector(".dewe-save")) return;
  const filename = chart.closest("[class*=st-key-]")?.className.match(/st-key-(?:chart-)?(\\S+)/)[1] ?? "chart";
  const buttons = chart.appendChild(Object.assign(document.createElement("div"), {className: "dewe-save"}));
  for (const [format, scale] of [["svg", 1], ["png", 3]]) {
    const textContent = format.toUpperCase(), title = `Save this chart as ${textContent}`;
    const onclick = () => {
      // A saved picture cannot load the page's font, and its text would be cut off in a wider one.
      const layout = {...chart.layout, font: {...chart.layout.font, family: "Arial, Helvetica, sans-serif"}};
      const size = {width: chart.clientWidth, height: chart.clientHeight};
      Plotly.downloadImage({data: chart.data, layout}, {format, scale, filename, ...size});
    };
    buttons.append(Object.assign(document.createElement("button"), {textContent, title, onclick}));
  }
}, true) ?? true;
"""


def offer() -> None:
    st.html(f"<style>{_STYLE}</style>")
    run_script(_SCRIPT)
