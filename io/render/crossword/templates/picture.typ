// One grid, on a page of its own size.

#import "figure.typ": cell-size, grid-figure
#import "style.typ": data, ink, text-font

// A shape is likely to be printed large, so it gets more pixels.
#let largest = if data.grid.shape == none { 30 } else { 75 }
#let size = cell-size(calc.max(data.grid.width, data.grid.height), largest)

#set document(date: none)
#set text(font: text-font, fill: ink)
// An SVG has no background, which a cutting machine would take for a shape.
#set page(width: auto, height: auto, margin: size / 2, fill: if data.format == "png" { white })

#grid-figure(data.grid, size, data.empty, named: true)
