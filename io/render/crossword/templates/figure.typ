// A grid as a picture shows it: filled and bare, or empty and numbered.

#import "grid.typ": draw-grid, draw-solution-word

// A PNG has two pixels to a point, so a whole number of points keeps the borders sharp.
// Cells shrink where `count` of them would make a picture that needs too much memory.
#let cell-size(count, largest: 30) = calc.clamp(calc.floor(2000 / count), 1, largest) * 1pt

#let grid-figure(drawing, size, empty) = {
  draw-grid(drawing, size, filled: not empty, numbered: empty, backdrop: empty)
  if drawing.solution_word != () {
    let width = calc.max(drawing.width, 12) * size
    block(above: size, draw-solution-word(drawing, size, width, filled: not empty))
  }
}
