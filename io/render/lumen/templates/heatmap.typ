// Heat maps of a Lumen room, with a legend. picture.py supplies the data.
#let data = json(bytes(sys.inputs.data))
#let (height, width) = (data.maps.first().levels.len(), data.maps.first().levels.first().len())

// A cell's side. Whole points are whole pixels in a PNG, so no seams show between cells.
#let side = calc.clamp(calc.floor(560 / calc.max(width, height)), 3, 28) * 1pt
// Smaller cells have no room for a number, and are painted as one image for speed.
#let detailed = side >= 11pt
#let (ruler-width, ruler-height) = (22pt, 13pt)
#let map-width = calc.max(width * side + ruler-width, 230pt)
#let blue = rgb("#0072b2")

#set document(title: if data.title == none { "Lumen" } else { data.title })
#set page(width: auto, height: auto, margin: 18pt, fill: white)
#set text(size: 11pt, top-edge: "cap-height", bottom-edge: "baseline")

// The two kinds of candle differ in shape as well as in colour.
#let candle(size) = circle(radius: 0.34 * size, fill: black, stroke: 0.07 * size + white)
#let added(size) = rotate(45deg, square(size: 0.58 * size, fill: blue, stroke: 0.07 * size + white))
#let no-candle(size) = polygon(fill: rgb("#80561c"), (0pt, 0pt), (0.4 * size, 0pt), (0pt, 0.4 * size))

#let tile(size, fill, body) = box(width: size, height: size, fill: fill, align(center + horizon, body))

#let number(level, size) = text(
  size: size * calc.min(0.55, 1.5 / str(level).len()),
  fill: if level < data.min-level { rgb("#b8bcc8") } else { black },
  str(level),
)

#let floor(map) = if detailed {
  let tiles = map.levels.flatten().zip(map.pixels.chunks(3)).map(((level, colour)) => {
    grid.cell(fill: rgb(..colour), if level != none { number(level, side) })
  })
  grid(columns: (side,) * width, rows: side, align: center + horizon, ..tiles)
} else {
  let format = (encoding: "rgb8", width: width, height: height)
  image(bytes(map.pixels), format: format, scaling: "pixelated", width: width * side)
}

// The least of 1, 2, 5, 10, 20... that is enough.
#let round-step(is-enough) = {
  range(7).map(power => (1, 2, 5).map(digit => digit * calc.pow(10, power))).flatten().find(is-enough)
}

// The numbers of the columns and the rows. They count from 0, as in the CSV and the JSON.
#let rulers = {
  let step = round-step(step => step * side >= 5.5pt * calc.max(2, str(width).len()) + 3pt)
  let tick = line.with(length: 2.5pt, stroke: 0.5pt + luma(90))
  let figure(number, side) = box(width: 30pt, align(side, text(8pt, luma(70), str(number))))
  for col in range(0, width, step: step) {
    place(dx: (col + 0.5) * side, tick(angle: -90deg))
    place(dx: (col + 0.5) * side - 15pt, dy: -10pt, figure(col, center))
  }
  for row in range(0, height, step: step) {
    place(dy: (row + 0.5) * side, tick(angle: 180deg))
    place(dx: -34.5pt, dy: (row + 0.5) * side - 2.5pt, figure(row, right))
  }
}

#let heat-map(map) = block(width: width * side, height: height * side, {
  rulers
  place(floor(map))
  let mark(cells, shape, inset: 0pt) = for (row, col) in cells {
    place(dx: col * side + inset, dy: row * side + inset, shape)
  }
  mark(map.no-candle, no-candle(side))
  let size = calc.max(side, 7pt)
  mark(map.candles, tile(size, none, candle(size)), inset: (side - size) / 2)
  mark(map.added, tile(size, none, added(size)), inset: (side - size) / 2)
})

#let panel(heading, body, summary) = block(width: map-width, stack(
  spacing: 8pt, strong(heading), body, text(size: 10pt, summary),
))

#let curve-panel(points) = {
  let (across, up) = (map-width - 50pt, calc.max(height * side, 170pt) - 30pt)
  let most = calc.max(1, ..points.map(point => point.candles))
  let brightest = calc.max(1, ..points.map(point => point.lit))
  let at(point) = (across * point.candles / most, up * (1 - point.lit / brightest))
  let ticks(top) = range(0, top + 1, step: round-step(step => top / step < 8))
  let label(value, side) = box(width: 36pt, align(side, text(size: 9pt, str(value))))
  let chart = block(width: across, height: up, stroke: (left: 0.6pt, bottom: 0.6pt), {
    for lit in ticks(brightest) {
      let (_, y) = at((candles: 0, lit: lit))
      place(dy: y, line(length: across, stroke: 0.3pt + gray))
      place(dx: -41pt, dy: y - 3pt, label(lit, right))
    }
    for candles in ticks(most) {
      place(dx: across * candles / most - 18pt, dy: up + 6pt, label(candles, center))
    }
    place(dy: up + 19pt, box(width: across, align(center, text(size: 9pt)[added candles])))
    place(curve(
      stroke: blue, curve.move(at(points.first())), ..points.map(point => curve.line(at(point))),
    ))
    for point in points {
      let (x, y) = at(point)
      let fill = if point.proved { blue } else { white }
      place(dx: x - 2pt, dy: y - 2pt, circle(radius: 2pt, fill: fill, stroke: 0.7pt + blue))
    }
  })
  panel(
    [Lit cells for each budget#if data.rules != none [, under #data.rules]],
    pad(left: 40pt, top: 3pt, bottom: 27pt, chart),
    [Filled: proved best. Hollow: best found.],
  )
}

#let legend = {
  let size = 15pt
  let entry(swatch, name) = box(grid(columns: 2, gutter: 4pt, align: horizon, swatch, name))
  let levels = data.key.map(((level, colour)) => tile(size, rgb(colour), number(level, size)))
  let plain = rgb(if data.key == () { "#ffffff" } else { data.key.last().last() })
  let entries = (
    entry(stack(dir: ltr, ..levels), [level]),
    entry(tile(size, rgb(data.dark), none), [dark]),
    entry(tile(size, rgb(data.wall), none), [wall]),
    entry(tile(size, plain, candle(size)), [candle]),
    entry(tile(size, plain, added(size)), [added candle]),
  )
  if data.maps.first().no-candle != () {
    entries.push(entry(tile(size, plain, place(top + left, no-candle(size))), [holds no candle]))
  }
  text(size: 10pt, entries.join(h(12pt, weak: true)))
}

#let panels = data.maps.map(map => {
  panel(map.heading, pad(left: ruler-width, top: ruler-height, heat-map(map)), map.summary)
})
#if data.curve != none { panels.insert(0, curve-panel(data.curve)) }
// Long, low rooms are stacked, and others stand side by side.
#let columns = if width > 2 * height and map-width > 400pt { 1 } else { calc.min(panels.len(), 3) }

#block(width: columns * (map-width + 24pt) - 24pt, stack(
  spacing: 14pt,
  ..if data.title != none { (text(size: 16pt, strong(data.title)),) },
  ..if data.summary != none { (data.summary,) },
  grid(columns: columns, gutter: 24pt, ..panels),
  legend,
))
