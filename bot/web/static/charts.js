// Draws each <canvas data-chart>, in the style sheet's colours. Its figures are also on the page as text.

function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

const KINDS = {
  columns: ({ labels, series }) => ({
    type: 'bar',
    data: {
      labels,
      datasets: series.map(({ name, values }) => ({
        label: name,
        data: values,
        backgroundColor: colour(name),
        maxBarThickness: 48,
      })),
    },
    options: {
      interaction: { mode: 'index', intersect: false },
      scales: {
        x: { stacked: true, grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 24 } },
        y: { stacked: true, border: { display: false }, ticks: { precision: 0, maxTicksLimit: 6 } },
      },
    },
  }),

  clusters: ({ clusters }) => ({
    type: 'scatter',
    data: {
      datasets: clusters.map(({ summary, hue, points }) => ({
        label: summary,
        data: points,
        backgroundColor: `${colour(hue)}c0`,
        borderColor: colour('surface'),
        radius: clusters.reduce((sum, each) => sum + each.points.length, 0) > 200 ? 4 : 8,
        hoverRadius: 9,
      })),
    },
    options: {
      scales: Object.fromEntries(['x', 'y'].map((axis) => [axis, { grace: '5%', ticks: { display: false } }])),
      plugins: { tooltip: { callbacks: { label: ({ dataset, raw }) => `${dataset.label} (${raw.problem})` } } },
      onClick(_event, [point]) {
        if (point) location.hash = `cluster-${clusters[point.datasetIndex].id}`;
      },
    },
  }),
};

function draw() {
  for (const chart of Object.values(Chart.instances)) chart.destroy();
  Object.assign(Chart.defaults, { color: colour('muted'), borderColor: colour('line'), maintainAspectRatio: false });
  Chart.defaults.animation = false;
  Chart.defaults.plugins.legend.display = false;
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  for (const canvas of document.querySelectorAll('canvas[data-chart]')) {
    const chart = JSON.parse(canvas.dataset.chart);
    new Chart(canvas, KINDS[chart.kind](chart));
  }
}

draw();
document.addEventListener('refreshed', ({ target }) => target.querySelector('canvas') && draw());
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
