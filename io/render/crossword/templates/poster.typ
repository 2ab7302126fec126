// A page for a wall: the layout on separate tiles, above its title and subtitle.

#import "grid.typ": draw-grid
#import "lists.typ": breakable
#import "style.typ": data, direction, faint, gift-look, ink, text-font

#set document(title: data.posters.first().title.text, date: none)
#set text(font: text-font, fill: ink)
#set par(leading: 0.45em, spacing: 0pt)
#set block(spacing: 0pt)

// The grid, without the empty cells that lie round a shape's outline.
#let tiles(drawing, size, look) = {
  let ((left, top), (right, bottom)) = drawing.bounds
  block(width: (right - left) * size, height: (bottom - top) * size, place(
    alignment.top + alignment.left,
    dx: -left * size,
    dy: -top * size,
    draw-grid(drawing, size, look, filled: true, as-tiles: true),
  ))
}

// `unit` is the size of the title's letters.
#let caption(poster, colour, unit) = {
  let line-of(words, ..style) = if words.text != "" {
    block(text(dir: direction(words.direction), ..style, breakable(words.text)))
  }
  let title = line-of(poster.title, size: unit, fill: colour)
  let subtitle = line-of(poster.subtitle, size: 0.42 * unit, fill: faint, style: "italic")
  let rule = if title != none and subtitle != none {
    line(length: 1.6 * unit, stroke: unit / 60 + colour)
  }
  stack(spacing: 0.42 * unit, ..(title, rule, subtitle).filter(part => part != none))
}

// The caption in the largest letters with which it fits this space.
#let fitted-caption(poster, colour, width, height) = {
  let unit = 0.52 * height
  let fits(body) = measure(body, width: width).height <= height
  let title-width(unit) = measure(text(unit, poster.title.text)).width
  // A title of a few words is better small on one line than large on two.
  unit = calc.max(unit / 2, unit * calc.min(1, 0.98 * width / calc.max(1pt, title-width(unit))))
  while not fits(caption(poster, colour, unit)) { unit *= 0.92 }
  block(width: width, caption(poster, colour, unit))
}

#for poster in data.posters {
  let (width, height) = poster.paper.map(mm => mm * 1mm)
  let (margin, caption-height) = (poster.margin * 1mm, poster.caption_height * 1mm)
  let look = gift-look(poster.grid)
  page(width: width, height: height, margin: 0pt, fill: white, context {
    let picture = tiles(poster.grid, poster.tile * 1mm, look)
    set align(center + horizon)
    if caption-height == 0mm { picture } else {
      let words = fitted-caption(poster, look.outline, width - 2 * margin, 0.68 * caption-height)
      let spare = height - 2 * margin - measure(picture).height - measure(words).height
      stack(spacing: calc.min(spare, 0.5 * caption-height), picture, words)
    }
  })
}
