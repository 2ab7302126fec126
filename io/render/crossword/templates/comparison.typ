// Several grids side by side, to one scale, under the plot of their trade-off if there is one.

#import "figure.typ": cell-size, grid-figure
#import "plot.typ": plot
#import "style.typ": accent, data, faint, ink, text-font

#let count = data.panels.len()
#let abreast = if count <= 4 { count } else { calc.ceil(calc.sqrt(count)) }
#let drawings = data.panels.map(panel => panel.grid).filter(drawing => drawing != none)
#let longest-side = calc.max(..drawings.map(each => calc.max(each.width, each.height)))
#let size = cell-size(longest-side * abreast, 18)

#set document(date: none)
#set text(font: text-font, fill: ink, size: 12pt)
#set page(width: auto, height: auto, margin: 24pt, fill: white)

#let panel((name, caption, grid)) = {
  let width = if grid == none { 0pt } else { grid.width * size }
  block(width: calc.max(width, 220pt), {
    block(below: 8pt, text(15pt, accent, strong(name)))
    if caption != () { block(below: 14pt, text(faint, caption.join(linebreak()))) }
    if grid != none { grid-figure(grid, size, data.empty) }
  })
}

#if data.title != "" { block(below: 20pt, text(22pt, strong(data.title))) }
#if data.summary != none { block(width: abreast * 220pt, below: 20pt, text(13pt, data.summary)) }
#if data.front != none { block(below: 24pt, plot(data.front)) }
#grid(columns: abreast, gutter: 32pt, ..data.panels.map(panel))
