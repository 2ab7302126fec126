// A grid as a picture shows it: filled and without numbers, or empty and numbered.

#import "grid.typ": draw-grid, draw-solution-word
#import "style.typ": cream, data, gift-look, plain-look, true-cell, worksheet-look

// A PNG has two pixels to a point, so a whole number of points keeps the borders sharp.
// Cells shrink where `count` of them would make a picture that needs too much memory.
#let cell-size(count, largest) = if true-cell != none { true-cell } else {
  calc.clamp(calc.floor(2000 / count), 1, largest) * 1pt
}

#let grid-figure(drawing, size, empty, named: false) = {
  let is-gift = data.tile != none or drawing.shape != none or drawing.cells.any(cell => not cell.own)
  // Filled cells are never white, or a hole between them would look like a blank tile.
  let look = if empty { worksheet-look } else if is-gift { gift-look(drawing) } else {
    plain-look(fill: cream)
  }
  draw-grid(drawing, size, look, filled: not empty, numbered: empty and drawing.numbered, named: named)
  if drawing.solution_word != () {
    let width = calc.max(drawing.width, 12) * size
    block(above: size, draw-solution-word(drawing, size, width, filled: not empty))
  }
}
