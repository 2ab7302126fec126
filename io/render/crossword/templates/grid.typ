// A crossword grid, from the data that drawing.py makes.

#import "style.typ": accent, data, faint, ink, large-print, marked, plain-look

#let within(length, low, high) = calc.max(low, calc.min(length, high))

#let border(size, paint: ink) = (
  paint: paint,
  thickness: within(size / 30, 0.45pt, calc.max(1pt, size / 50)),
  cap: "square",
)

// The number and the mark of a cell, or none. Numbers sit in the corner where across words start.
#let annotation(cell, size, mirrored, numbered) = {
  let (near, far) = if mirrored { (right, left) } else { (left, right) }
  let (share, enough) = if large-print { (0.42, 18pt) } else { (0.33, 10pt) }
  let figures = within(size * share, 5pt, calc.max(enough, size / 5))
  let corner(body) = pad(size * 0.06, text(size: figures, body))
  if cell.mark != none {
    place(center + horizon, circle(radius: size * 0.46, fill: marked, stroke: 0.3pt + faint))
    let mark = text(accent, strong(str(cell.mark)))
    place(far + bottom, corner(box(fill: white, outset: 0.4pt, radius: 1pt, mark)))
  }
  if numbered and cell.number != none { place(near + top, corner(str(cell.number))) }
}

#let letter(cell, size, look, filled, numbered) = if (filled or cell.given) and not cell.blank {
  let (height, drop) = if numbered { (0.54, 0.08) } else { (0.64, 0) }
  let style = if cell.own and cell.mark == none { look.own } else { look.filler }
  if cell.value != none {
    height *= 0.86
    let value = (style.letter)(size: size * 0.21, str(cell.value))
    place(right + bottom, dx: -size * 0.1, dy: -size * 0.1, value)
  }
  if data.lowercase { drop -= 0.04 } // To leave room for the tails of g and y.
  place(center + horizon, dy: size * drop, (style.letter)(size: size * height, cell.letter))
}

// One cell as a tile with round corners, a little apart from its neighbours.
#let tile(cell, size, look) = {
  let fill = if cell.blank { look.blank } else if cell.own { look.own.fill } else { look.filler.fill }
  let edge = if cell.own { fill.darken(18%) } else { look.lines }
  let shape = square(size: 0.93 * size, radius: 0.09 * size, fill: fill, stroke: size / 90 + edge)
  place(center + horizon, shape)
}

#let whole(drawing) = (x: 0, y: 0, width: drawing.width, height: drawing.height)

// The drawing with only the cells and the stretches of border that lie inside a window.
#let cropped(drawing, (x, y, width, height)) = {
  let (last-x, last-y) = (x + width, y + height)
  let cells = for cell in drawing.cells {
    if y <= cell.y and cell.y < last-y and x <= cell.x and cell.x < last-x { (cell,) }
  }
  let borders = for (x1, y1, x2, y2) in drawing.borders {
    if y2 < y or last-y < y1 or x2 < x or last-x < x1 { continue }
    let (x1, x2) = (calc.max(x1, x), calc.min(x2, last-x))
    let (y1, y2) = (calc.max(y1, y), calc.min(y2, last-y))
    if (x1, y1) != (x2, y2) { ((x1: x1, y1: y1, x2: x2, y2: y2),) }
  }
  drawing + (cells: cells + (), borders: borders + ())
}

// Draw the cells inside `window`, which is the whole grid unless given.
// Layers that are `named` become the groups of an SVG.
#let draw-grid(
  drawing, size, look, filled: false, numbered: false, as-tiles: false, window: none, named: false,
) = {
  let is-part = window != none
  let window = if is-part { window } else { whole(drawing) }
  let point(x, y) = ((x - window.x) * size, (y - window.y) * size)
  let (cells, borders) = if is-part {
    // Typst caches the cropped rows, so that windows side by side do not each search the whole grid.
    let band = cropped(drawing, window + (x: 0, width: drawing.width))
    cropped(band, window)
  } else { drawing }
  let area = box.with(width: window.width * size, height: window.height * size)

  let layer(name, body) = if body != none {
    place(top + left, if named [#area(body)#label(name)] else { area(body) })
  }
  let polygons(loops, ..style) = if loops != () {
    place(top + left, curve(..style, ..for (first, ..rest) in loops {
      let lines = rest.map(corner => curve.line(point(..corner)))
      (curve.move(point(..first)), ..lines, curve.close(mode: "straight"))
    }))
  }
  let outline(..style) = area(clip: is-part, polygons(drawing.outline, ..style))
  // One shape for all the cells of a colour keeps large grids light.
  let paint(wanted, fill) = {
    let square((x, y)) = ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))
    polygons(cells.filter(wanted).map(square), fill: fill, stroke: none)
  }
  let in-each-cell(write) = for cell in cells {
    let written = write(cell)
    if written != none {
      let (dx, dy) = point(cell.x, cell.y)
      place(top + left, dx: dx, dy: dy, block(width: size, height: size, written))
    }
  }

  block(width: window.width * size, height: window.height * size, breakable: false, {
    if is-part { place(area(stroke: (paint: faint, thickness: 0.3pt, dash: "dashed"))) } // To cut along.
    layer("fills", {
      if look.ground != none {
        let ground = if drawing.shape == none { area } else { outline }
        place(top + left, ground(fill: look.ground, stroke: none))
      }
      if as-tiles { in-each-cell(cell => tile(cell, size, look)) } else {
        paint(cell => cell.own, look.own.fill)
        paint(cell => not cell.own, look.filler.fill)
        paint(cell => cell.blank, look.blank)
      }
    })
    layer("numbers", in-each-cell(cell => annotation(cell, size, drawing.mirrored, numbered)))
    layer("letters", in-each-cell(cell => letter(cell, size, look, filled, numbered)))
    let stroke = border(size, paint: look.lines)
    layer("cell-lines", if not as-tiles {
      for (x1, y1, x2, y2) in borders {
        place(top + left, line(start: point(x1, y1), end: point(x2, y2), stroke: stroke))
      }
    })
    layer("outline", outline(stroke: if drawing.shape == none { stroke } else {
      (paint: look.outline, thickness: size / 12, join: "round")
    }))
  })
}

#let solution-word-text(drawing) = {
  drawing.solution_word.map(cell => if cell == none { " " } else { cell.letter }).join()
}

// The boxes of the solution word, in as many rows as `width` needs.
#let draw-solution-word(drawing, size, width, filled: false) = {
  let boxes = drawing.solution_word.map(cell => {
    if cell == none { return box(width: size, height: size) }
    box(width: size, height: size, stroke: border(size), fill: white, {
      annotation(cell, size, drawing.mirrored, false)
      letter(cell, size, plain-look(), filled, false)
    })
  })
  let rows = boxes.chunks(calc.max(1, int(width / (size * 1.1))))
  let direction = if drawing.mirrored { rtl } else { ltr }
  stack(spacing: size / 4, ..rows.map(row => stack(dir: direction, spacing: size / 10, ..row)))
}
