// Colours, fonts and sizes, from the data that style.py makes of the options.

#let data = json(bytes(sys.inputs.data))

#let ink = rgb("#1b1f27")
#let faint = rgb("#5d6472")
#let marked = rgb("#ffe9a8")
#let shaded = rgb("#7c8594")
#let cream = rgb("#f8f1df")
#let crimson = rgb("#a61e3c")
#let accent = rgb(data.accent)
#let tint = rgb(data.tint)

// Typst's own fonts come next after the user's, so that a file looks the same wherever it is made.
#let chosen-font = if data.font == none { () } else { (data.font,) }
#let text-font = chosen-font + ("Libertinus Serif",)
#let letter-font = chosen-font + ("DejaVu Sans Mono",)

#let direction(name) = if name == "rtl" { rtl } else { ltr }

#let large-print = data.large_print
#let true-cell = if data.cell_size != none { data.cell_size * 1mm }
// Text and cells grow on paper that is larger than A4 and letter.
#let zoom = calc.max(1, calc.min(..data.paper) / 216)

#let text-size(usual) = calc.max(usual * zoom, if large-print { 18pt } else { 0pt })
#let cell-limit(usual, in-large-print) = {
  if true-cell != none { true-cell } else if large-print { in-large-print } else { usual }
}

// A look says how a grid is painted: the `ground` between the words, the lines, the cells of kept
// spaces, and the cells of the list's `own` words and of fillers.
#let plain-look(ground: none, fill: white) = {
  let cell = (fill: fill, letter: text.with(font: letter-font))
  (ground: ground, lines: ink, outline: ink, blank: shaded, own: cell, filler: cell)
}

#let worksheet-look = plain-look(ground: tint)

// For a wall: the list's own words on tiles of a strong colour, and fillers on pale ones.
#let gift-look(drawing) = {
  let dark = if data.tile == none and drawing.shape == "heart" { crimson } else { accent }
  let (fill, letter) = if data.tile == none { (dark, white) } else {
    (rgb(data.tile.fill), rgb(data.tile.letter))
  }
  let pale(colour, share) = color.mix((colour, 100% - share), (white, share), space: rgb)
  let write(size: 0pt, ..style, body) = text(size: 1.14 * size, ..style, body)
  let has-ground = drawing.shape != none
  (
    ground: if has-ground { pale(fill, 88%) },
    lines: pale(dark, 55%),
    outline: dark,
    blank: pale(dark, 55%),
    own: (fill: fill, letter: write.with(fill: letter, weight: "bold")),
    filler: (fill: if has-ground { white } else { pale(fill, 90%) }, letter: write.with(fill: dark)),
  )
}
