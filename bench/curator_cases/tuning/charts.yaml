options: [D3, Chart.js, Plotly]
cases:
  - {chosen: Chart.js, topic: live, task: Design live updating of the sensor charts.}
  - {chosen: Plotly, topic: export, task: Design exporting figures for printed reports.}
  - {chosen: D3, topic: zoom, task: Design zooming and panning through a year of readings.}
text: |
  # Greenhouse dashboard

  ## Wishes

  1. Sensors report every second, and the chart should update without flicker. {; live}
  2. The growers print a monthly report, so figures must stay sharp on paper. {; export}
  3. They want to zoom from a whole year down to one night. {; zoom}
  4. The dashboard hangs on a wall by the potting bench. {; other}

  ## Libraries

  D3.js joins new data to existing elements, so live updates touch only what changed. {D3; live}

  It draws SVG, which prints at any size. {D3; export}

  The d3-zoom module handles wheel, drag and pinch, and rescales the axes. {D3; zoom}

  Its gallery has hundreds of examples, many for old versions. {D3; other}

  ChartJS redraws its canvas on update, and with animation off it kept up with 20 points a second. {Chart.js; live}

  It exports only bitmaps, at whatever pixel ratio is set. {Chart.js; export}

  A plugin adds zooming to Chart.js, and decimation keeps long series quick. {Chart.js; zoom}

  Its default colours are cheerful, and the legend is clickable. {Chart.js; other}

  Plotly.js appends points with extendTraces. {Plotly; live}

  Kaleido turns any Plotly figure into a PDF on the server. {Plotly; export}

  Plotly has a range slider and box zoom out of the box. {Plotly; zoom}

  The company behind it also sells an enterprise product. {Plotly; other}

  ## Bench tests

  After a day of streaming, Chart.js used 90 MB and Plotly 600 MB. {Chart.js, Plotly; live}

  Panning across 500,000 readings stuttered in D3 and was smooth in Plotly. {D3, Plotly; zoom}

  ## Greenhouse diary

  The tomatoes in bay three have whitefly again. {; other}

  New shade cloth arrives on Thursday, and needs two people to hang. {; other}

  The open day is on the second Sunday of June, with plant sales from ten. {; other}

  The rainwater tank was cleaned, and its filter replaced. {; other}
