// A crossword grid, from the data that drawing.py makes.

#let ink = rgb("#1b1f27")
#let faint = rgb("#5d6472")
#let accent = rgb("#1f4e8c")
#let marked = rgb("#ffe9a8")
#let shaded = rgb("#7c8594")
#let tint = rgb("#dde2ea")

// Typst's own fonts, so that a file looks the same wherever it is made.
#let text-font = "Libertinus Serif"
#let letter-font = "DejaVu Sans Mono"

#let within(length, low, high) = calc.max(low, calc.min(length, high))

#let border(size) = (paint: ink, thickness: within(size / 30, 0.45pt, 1pt), cap: "square")

// What is written in one cell, or none. Numbers sit in the corner where across words start.
#let inscription(cell, size, mirrored, filled, numbered) = {
  let (near, far) = if mirrored { (right, left) } else { (left, right) }
  let corner(body) = pad(size * 0.06, text(size: within(size * 0.33, 5pt, 10pt), body))
  if cell.mark != none {
    place(center + horizon, circle(radius: size * 0.46, fill: marked, stroke: 0.3pt + faint))
    let mark = text(accent, strong(str(cell.mark)))
    place(far + bottom, corner(box(fill: white, outset: 0.4pt, radius: 1pt, mark)))
  }
  if numbered and cell.number != none { place(near + top, corner(str(cell.number))) }
  if (filled or cell.given) and not cell.blank {
    let (height, drop) = if numbered { (0.54, 0.08) } else { (0.64, 0) }
    let letter = text(font: letter-font, size: size * height, cell.letter)
    place(center + horizon, dy: size * drop, letter)
  }
}

#let whole(drawing) = (x: 0, y: 0, width: drawing.width, height: drawing.height)

// Draw the cells inside `window`, which is the whole grid unless given.
// Without a backdrop, a hole that is closed in on four sides looks like an empty cell.
#let draw-grid(drawing, size, filled: false, numbered: true, backdrop: false, window: none) = {
  let window = if window == none { whole(drawing) } else { window }
  let point(x, y) = ((x - window.x) * size, (y - window.y) * size)
  let (last-x, last-y) = (window.x + window.width, window.y + window.height)
  let cells = for cell in drawing.cells {
    if window.x <= cell.x and cell.x < last-x and window.y <= cell.y and cell.y < last-y { (cell,) }
  } + ()
  // One shape for all the cells of a colour keeps large grids light.
  let paint(cells, fill) = place(top + left, curve(fill: fill, stroke: none, ..for cell in cells {
    let sides = ((size, 0pt), (0pt, size), (-size, 0pt)).map(curve.line.with(relative: true))
    (curve.move(point(cell.x, cell.y)), ..sides, curve.close(mode: "straight"))
  }))

  let (width, height) = (window.width * size, window.height * size)
  block(width: width, height: height, breakable: false, fill: if backdrop { tint }, {
    paint(cells, white)
    paint(cells.filter(cell => cell.blank), shaded)
    for cell in cells {
      let written = inscription(cell, size, drawing.mirrored, filled, numbered)
      if written != none {
        let (dx, dy) = point(cell.x, cell.y)
        place(top + left, dx: dx, dy: dy, block(width: size, height: size, written))
      }
    }
    for edge in drawing.borders {
      let (x1, x2) = (calc.max(edge.x1, window.x), calc.min(edge.x2, last-x))
      let (y1, y2) = (calc.max(edge.y1, window.y), calc.min(edge.y2, last-y))
      if x1 <= x2 and y1 <= y2 and (x1, y1) != (x2, y2) {
        place(top + left, line(start: point(x1, y1), end: point(x2, y2), stroke: border(size)))
      }
    }
  })
}

// The boxes of the solution word, in as many rows as `width` needs.
#let draw-solution-word(drawing, size, width, filled: false) = {
  let boxes = drawing.solution_word.map(cell => {
    if cell == none { return box(width: size, height: size) }
    let written = inscription(cell, size, drawing.mirrored, filled, false)
    box(width: size, height: size, stroke: border(size), fill: white, written)
  })
  let rows = boxes.chunks(calc.max(1, int(width / (size * 1.1))))
  let direction = if drawing.mirrored { rtl } else { ltr }
  stack(spacing: size / 4, ..rows.map(row => stack(dir: direction, spacing: size / 10, ..row)))
}
