
// Draws each element that carries a chart as JSON, with uPlot.
(() => {
  "use strict";

  // Okabe and Ito's colours, which colour-blind readers can tell apart.
  const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
  const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

  function format(value) {
    if (value == null) return "";
    return Math.abs(value) >= 1e4 ? COMPACT.format(value) : String(Number(value.toPrecision(5)));
  }

  function axis(label, size, whole) {
    const tick = (value) => (whole && !Number.isInteger(value) ? "" : format(value));
    return { label, size, labelSize: 18, labelFont: "12px system-ui", values: (plot, ticks) => ticks.map(tick) };
  }

  function series(kind, { name, x, colour, dashed }) {
    const stroke = COLOURS[colour % COLOURS.length];
    const common = { label: name, stroke, width: 2, spanGaps: true, value: (plot, y) => format(y) };
    if (kind === "agreement") {
      return { ...common, paths: () => null, points: { show: true, size: 4, width: 0, fill: stroke + "90" } };
    }
    if (kind === "histogram") {
      return { ...common, fill: stroke + "30", paths: uPlot.paths.stepped({ align: 1 }), points: { show: false } };
    }
    // Once the colours have run out, lines are thinner.
    const width = colour < COLOURS.length ? 2 : 1;
    return { ...common, width, dash: dashed ? [5, 4] : [], points: { show: x.length <= 20, size: 5, fill: stroke } };
  }

  function drawDiagonal({ ctx, bbox }) {
    ctx.save();
    ctx.strokeStyle = "#888";
    ctx.beginPath();
    ctx.moveTo(bbox.left, bbox.top + bbox.height);
    ctx.lineTo(bbox.left + bbox.width, bbox.top);
    ctx.stroke();
    ctx.restore();
  }

  function draw(element) {
    const chart = JSON.parse(element.dataset.chart);
    const tables = chart.series.map(({ x, y }) => [x, y]);
    const wholeX = chart.kind === "lines" && tables.every(([x]) => x.every(Number.isInteger));
    const options = {
      width: element.clientWidth,
      height: chart.kind === "agreement" ? 330 : 250,
      scales: { x: { time: false, distr: chart.logX ? 3 : 1 } },
      axes: [axis(chart.xLabel, 30, wholeX), axis(chart.yLabel, 58, false)],
      series: [
        { label: chart.xLabel, value: (plot, x) => format(x) },
        ...chart.series.map((one) => series(chart.kind, one)),
      ],
      legend: { markers: { dash: (plot, index) => (chart.series[index - 1]?.dashed ? "dashed" : "solid") } },
    };
    if (chart.xRange) options.scales.x.range = chart.xRange;
    if (chart.fromZero) options.scales.y = { range: (plot, least, most) => [0, 1.05 * most || 1] };
    if (chart.kind === "agreement") {
      const values = tables[0].flat();
      const range = uPlot.rangeNum(Math.min(...values), Math.max(...values), 0.05, true);
      options.scales = { x: { time: false, range }, y: { range } };
      options.hooks = { drawAxes: [drawDiagonal] };
      options.legend = { show: false };
      options.cursor = { show: false };
    }
    // Joining would merge the points of a scatter that share an x.
    new uPlot(options, tables.length === 1 ? tables[0] : uPlot.join(tables), element);
  }

  document.querySelectorAll("[data-chart]").forEach(draw);
})();
