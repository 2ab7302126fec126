// What a booklet adds to its worksheets: a cover, page numbers, and keys that share their pages.

#import "columns.typ": column-width, gutter
#import "grid.typ": draw-grid, solution-word-text
#import "lists.typ": breakable
#import "style.typ": accent, direction, faint, large-print, text-size, worksheet-look, zoom

#let smallest-key-cell = if large-print { 8mm } else { 3.6mm }
#let largest-key-cell = zoom * if large-print { 10mm } else { 6.5mm }

#let page-number = context align(center, text(text-size(10pt), faint, counter(page).display()))

// An entry in the contents and in the PDF's bookmarks. It prints nothing where it stands.
#let bookmark(name) = {
  show heading: none
  heading(breakable(name))
}

#let cover(title, subtitle) = page(footer: none, {
  let line-of(words, ..style) = align(center, {
    text(dir: direction(words.direction), ..style, breakable(words.text))
  })
  let size = text-size(if title.text.clusters().len() > 45 { 22pt } else { 36pt })
  v(2fr)
  line-of(title, size: size, weight: "bold", fill: accent)
  if subtitle.text != "" {
    pad(top: 8mm, line-of(subtitle, size: text-size(16pt), style: "italic", fill: faint))
  }
  pad(y: 12mm, align(center, line(length: 25%, stroke: 0.8pt + accent)))
  set outline.entry(fill: text(faint, repeat(gap: 0.35em)[.]))
  show outline.entry: set block(below: 1em)
  pad(x: 14%, text(text-size(13pt), outline(title: none)))
  v(3fr)
})

// The filled grid under its puzzle's number and title, with cells of this size.
#let small-key(puzzle, cell) = block(breakable: false, width: 100%, {
  set text(text-size(11pt), lang: puzzle.language)
  let (drawing, labels) = (puzzle.orientations.first().grid, puzzle.labels)
  let remark(words) = pad(top: 2mm, text(text-size(9.5pt), words))
  let title = text(dir: direction(puzzle.title.direction), breakable(puzzle.title.text))
  pad(bottom: 2.5mm, strong(text(accent, str(puzzle.number)) + h(0.6em) + title))
  draw-grid(drawing, cell, worksheet-look, filled: true)
  if drawing.solution_word != () { remark(labels.solution_word + ": " + solution-word-text(drawing)) }
  if puzzle.fill_in { remark(emph(labels.one_solution)) }
  if puzzle.left_out != () { remark(labels.left_out + ": " + breakable(puzzle.left_out.join(", "))) }
})

// The keys, two abreast where they fit. `full-key` makes the pages of one that is too large to share.
#let keys(puzzles, head, width, height, full-key) = {
  let cell-within(puzzle, width, height) = {
    let drawing = puzzle.orientations.first().grid
    calc.min(largest-key-cell, width / drawing.width, height / drawing.height)
  }
  let (half, row-gap) = (column-width(width, 2), 7mm)
  let height = height - measure(head, width: width).height
  let usable = height - 25mm // For the title and the remarks.

  // Keys that stand two abreast have one size of cell, chosen so that two rows fill a page at most.
  let half-cell(puzzle) = cell-within(puzzle, half, usable / 2 - row-gap)
  let is-small(puzzle) = half-cell(puzzle) >= smallest-key-cell
  let shared-cell = calc.min(largest-key-cell, ..puzzles.filter(is-small).map(half-cell))

  let rows = ()
  for puzzle in puzzles {
    let has-free-half = rows != () and rows.last().len() == 1 and is-small(rows.last().first())
    if has-free-half and is-small(puzzle) { rows.last().push(puzzle) } else { rows.push((puzzle,)) }
  }
  let space-left = 0pt
  for row in rows {
    let first = row.first()
    let cell = if is-small(first) { shared-cell } else { cell-within(first, width, usable) }
    if cell < smallest-key-cell {
      full-key(first)
      space-left = 0pt
      continue
    }
    let body = grid(
      columns: (1fr,) * if is-small(first) { 2 } else { 1 },
      column-gutter: gutter,
      ..row.map(puzzle => small-key(puzzle, cell)),
    )
    let needed = measure(body, width: width).height
    if needed + row-gap > space-left {
      pagebreak(weak: true)
      if first == puzzles.first() { bookmark(first.labels.key) }
      head
      space-left = height
    } else {
      v(row-gap)
      space-left -= row-gap
    }
    body
    space-left -= needed
  }
}
