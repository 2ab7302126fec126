// Clues, answers and word banks, and the ways to set them in columns.
//
// A setting is a number of columns, `count`, and an `appeal` of about 1 that says how pleasant it
// is to read. Its function `columns` has to measure the text, so it is called only if needed.

#import "columns.typ": balance, column-width, draw-columns, measured
#import "style.typ": accent, direction, faint, large-print, text-size, zoom

#let appeal-of-text-size = if large-print { ((text-size(13pt), 1),) } else {
  ((13pt * zoom, 1), (11pt * zoom, 0.99), (10pt, 0.93), (9pt, 0.85))
}
#let appeal-of-answer-size = ((text-size(16pt), 1.01), ..appeal-of-text-size)
#let appeal-of-picture-size = ((32mm, 1), (26mm, 0.98), (21mm, 0.93), (17mm, 0.85), (14mm, 0.75))
// Clues with pictures are set in rows of cards, if no text is longer than this.
#let longest-caption = 30
// Across beside Down, in a column each, has an appeal of 1.
#let appeal-of-column-count = ((3, 0.96), (2, 0.95), (4, 0.93), (5, 0.9), (1, 0.88))
#let narrowest-clue-column = if large-print { 80mm } else { 40mm * zoom }

// A word that may be wider than its column is allowed to break after every few letters.
#let long-word = regex("\S{26,}|[^\s\p{Ll}]{16,}") // Compiling it is slow, so it is done once.
#let breakable(words) = words.replace(
  long-word,
  long => long.text.clusters().chunks(8).map(array.join).join(sym.zws),
)

#let widest(lines, size) = calc.max(..lines.map(line => measure(text(size, line)).width))

#let list-heading(title) = pad(bottom: 0.35em, block(
  width: 100%,
  inset: (top: 0.9em, bottom: 0.35em),
  stroke: (bottom: 0.5pt + accent),
  text(1.08em, accent, strong(title)),
))

#let picture(item, side) = image(bytes(item.picture), width: side, height: side, fit: "contain")

#let words-of(item) = {
  set text(dir: direction(item.direction))
  let length = if item.enumeration != none { text(faint, item.enumeration) }
  let words = if item.text != "" { breakable(item.text) }
  (words, length).filter(part => part != none).join(sym.space.nobreak)
}

// An item keeps its own direction, but lines up on the `side` where the page starts.
#let numbered-lines(section, side) = section.items.map(item => {
  let parts = (align(end, strong(str(item.number))), align(side, block(words-of(item))))
  let widths = (str(section.items.last().number).len() * 0.53em, 1fr)
  if item.picture != none {
    parts.insert(1, picture(item, 4.6em))
    widths.insert(1, auto)
  }
  let level = if item.picture == none { top } else { horizon }
  pad(y: 0.27em, grid(columns: widths, column-gutter: 0.5em, align: level, ..parts))
})

// A heading forms one block with its first line, so that it never ends a column.
#let under-heading(section, lines, size) = {
  let (first, ..rest) = lines
  (stack(list-heading(section.heading), first), ..rest).map(body => text(size, body))
}

#let flowing(blocks, width, count, appeal) = (
  count: count,
  appeal: appeal,
  columns: () => balance(measured(blocks, column-width(width, count)), count),
)

// Each section in a column of its own.
#let abreast(sections, width, appeal) = (
  count: sections.len(),
  appeal: appeal,
  columns: () => sections.map(blocks => measured(blocks, column-width(width, sections.len()))),
)

// Each section as rows of cards. A card has a picture above its number and its words.
#let gallery-settings(sections, width) = for (size, appeal) in appeal-of-picture-size {
  let (size, gap) = (size * zoom, 3mm)
  let count = calc.max(1, int((width + gap) / (size + gap)))
  let card(item) = align(center, {
    block(stroke: 0.4pt + faint.lighten(50%), radius: 1.5mm, inset: 1mm, {
      picture(item, size - 2mm)
    })
    pad(top: 0.5em, strong(str(item.number)) + h(0.4em) + words-of(item))
  })
  let rows(section) = section.items.chunks(count).map(items => pad(y: 1.5mm, {
    grid(columns: (1fr,) * count, column-gutter: gap, ..items.map(card))
  }))
  let blocks = sections.map(section => under-heading(section, rows(section), text-size(12pt)))
  // Rows that are nearly full look better than one card in a row of its own.
  let fullness = sections.map(section => section.items.len()).sum() / (count * blocks.join().len())
  (flowing(blocks.join(), width, 1, appeal * (0.8 + 0.2 * fullness)),)
}

#let line-settings(sections, width, side) = for (size, appeal) in appeal-of-text-size {
  let blocks = sections.map(section => under-heading(section, numbered-lines(section, side), size))
  let fits(count) = count == 1 or column-width(width, count) >= narrowest-clue-column
  if fits(blocks.len()) { (abreast(blocks, width, appeal),) }
  for (count, count-appeal) in appeal-of-column-count {
    if fits(count) { (flowing(blocks.join(), width, count, appeal * count-appeal),) }
  }
}

#let clue-settings(sections, width, side) = {
  let suits-a-card(item) = item.picture != none and item.text.clusters().len() <= longest-caption
  if sections.all(section => section.items.all(suits-a-card)) {
    gallery-settings(sections, width)
  } else { line-settings(sections, width, side) }
}

// Answers are short, so each heading spans as many columns as its answers allow.
#let answer-settings(sections, width, side) = for (size, appeal) in appeal-of-answer-size {
  let share = column-width(width, sections.len())
  let spread(section) = {
    let needed = widest(section.items.map(item => item.text + h(2.2em)), size)
    let most = calc.ceil(section.items.len() / 8)
    let count = range(most, 0, step: -1).find(n => n == 1 or column-width(share, n) >= needed)
    let lines = numbered-lines(section, side).map(line => text(size, line))
    let columns = balance(measured(lines, column-width(share, count)), count)
    (text(size, list-heading(section.heading)), draw-columns(columns, count))
  }
  let columns() = sections.map(section => measured(spread(section), share))
  ((count: sections.len(), appeal: appeal, columns: columns),)
}

// The words of a fill-in in rows, with each length named at the start of its first row.
// The `instruction` forms one block with the very first row, so that it stays with the words.
#let fill-in-settings(groups, instruction, width) = for (size, appeal) in appeal-of-text-size {
  let label(group) = text(accent, strong(group.heading))
  let word(item) = text(text-size(0.92 * size), tracking: 0.03em, breakable(item.text))
  let label-width = widest(groups.map(label), size) + 1.5 * size
  let room = width - label-width

  let rows(group) = {
    let words = group.items.map(word)
    let word-width = calc.min(room, widest(words, size) + 1.4 * size)
    for (index, row) in words.chunks(int(room / word-width)).enumerate() {
      let is-first = index == 0
      let line = block(
        width: 100%,
        inset: (top: if is-first { 0.5em } else { 0.1em }, bottom: 0.5em),
        stroke: (top: if is-first { 0.3pt + faint }),
        grid(
          columns: (label-width,) + (word-width,) * row.len(),
          if is-first { label(group) }, ..row,
        ),
      )
      (text(size, line),)
    }
  }
  let (first, ..rest) = groups.map(rows).join()
  let opening = if instruction != none { pad(y: 0.6em, text(size, emph(instruction))) }
  (flowing((stack(opening, first), ..rest), width, 1, appeal),)
}

#let word-bank((heading, items)) = block(
  width: 100%,
  inset: (x: 3.5mm, y: 3mm),
  radius: 1.5mm,
  stroke: 0.5pt + accent,
  {
    set par(leading: 0.7em)
    let words = items.map(item => box(text(dir: direction(item.direction), breakable(item.text))))
    text(accent, strong(heading)) + h(1em) + words.join(text(faint, "\u{a0}\u{a0}·\u{2002}"))
  },
)
