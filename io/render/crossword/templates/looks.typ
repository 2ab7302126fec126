// Colours and fonts.

#let ink = rgb("#1b1f27")
#let faint = rgb("#5d6472")
#let accent = rgb("#1f4e8c")
#let marked = rgb("#ffe9a8")
#let shaded = rgb("#7c8594")
#let tint = rgb("#dde2ea")

// Typst's own fonts, so that a file looks the same wherever it is made.
#let text-font = "Libertinus Serif"
#let letter-font = "DejaVu Sans Mono"

// A look gives the colours of the ground, the lines, and the `own` and `filler` cells.
#let plain-look(ground) = {
  let cell = (fill: white, letter: text.with(font: letter-font))
  (ground: ground, lines: ink, outline: ink, blank: shaded, own: cell, filler: cell)
}

// For a wall: the list's own words on tiles of a strong colour, and fillers on pale ones.
#let gift-look(drawing) = {
  let strong-colour = if drawing.shape == "heart" { rgb("#a61e3c") } else { accent }
  let pale(share) = color.mix((strong-colour, 100% - share), (white, share), space: rgb)
  let letter(..style, body) = text(top-edge: "cap-height", ..style, text(1.14em, body))
  (
    ground: if drawing.shape != none { pale(88%) },
    lines: pale(55%),
    outline: strong-colour,
    blank: pale(55%),
    own: (fill: strong-colour, letter: letter.with(fill: white, weight: "bold")),
    filler: (fill: white, letter: letter.with(fill: pale(12%))),
  )
}
