// One grid, on a page of its own size.

#import "figure.typ": cell-size, grid-figure
#import "grid.typ": ink, text-font

#let data = json(bytes(sys.inputs.data))
#let size = cell-size(calc.max(data.grid.width, data.grid.height))

#set document(date: none)
#set text(font: text-font, fill: ink)
// An SVG has no background, which a cutting machine would take for a shape.
#set page(width: auto, height: auto, margin: 15pt, fill: if data.format == "png" { white })

#grid-figure(data.grid, size, data.empty)
