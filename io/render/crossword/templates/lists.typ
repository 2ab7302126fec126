// Clues, answers and word banks, and the ways to set them in columns.
//
// A setting is a number of columns, `count`, and an `appeal` of up to 1 that says how pleasant it
// is to read. Its function `deal` gives the columns; it measures, so it is called only if needed.

#import "columns.typ": balance, column-width, draw-columns, measured
#import "looks.typ": accent, faint
#import "sizes.typ": large-print, text-size

#let appeal-of-text-size = if large-print { ((18pt, 1),) } else {
  ((13pt, 1), (11pt, 0.99), (10pt, 0.93), (9pt, 0.85))
}
// Less than 1, which is Across beside Down in a column each.
#let appeal-of-column-count = ((3, 0.96), (2, 0.95), (4, 0.93), (5, 0.9), (1, 0.88))
#let narrowest-clue-column = if large-print { 80mm } else { 40mm }
#let answer-size = text-size(9.5pt)

#let direction(name) = if name == "rtl" { rtl } else { ltr }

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

// An item keeps its own direction, but lines up on the `side` where the page starts.
#let numbered-lines(section, side) = section.items.map(item => pad(y: 0.27em, grid(
  columns: (str(section.items.last().number).len() * 0.53em, 1fr),
  column-gutter: 0.5em,
  align(end, strong(str(item.number))),
  align(side, block({
    set text(dir: direction(item.direction))
    breakable(item.text)
    if "enumeration" in item { sym.space.nobreak + text(faint, item.enumeration) }
  })),
)))

// A heading forms one block with its first line, so that it never ends a column.
#let section-blocks(section, side, size) = {
  let (first, ..rest) = numbered-lines(section, side)
  (stack(list-heading(section.heading), first), ..rest).map(body => text(size, body))
}

#let flowing(blocks, width, count, appeal) = (
  count: count,
  appeal: appeal,
  deal: () => balance(measured(blocks, column-width(width, count)), count),
)

// Each section in a column of its own.
#let abreast(sections, width, appeal) = (
  count: sections.len(),
  appeal: appeal,
  deal: () => sections.map(blocks => measured(blocks, column-width(width, sections.len()))),
)

#let clue-settings(sections, width, side) = for (size, appeal) in appeal-of-text-size {
  let blocks = sections.map(section => section-blocks(section, side, size))
  (abreast(blocks, width, appeal),)
  for (count, count-appeal) in appeal-of-column-count {
    if column-width(width, count) >= narrowest-clue-column {
      (flowing(blocks.join(), width, count, appeal * count-appeal),)
    }
  }
}

// Answers are short, so each heading spans as many columns as its answers allow.
#let answer-setting(sections, width, side) = {
  let share = column-width(width, sections.len())
  let spread(section) = {
    let needed = widest(section.items.map(item => item.text + h(2.2em)), answer-size)
    let most = calc.ceil(section.items.len() / 6)
    let count = range(most, 0, step: -1).find(n => n == 1 or column-width(share, n) >= needed)
    let lines = numbered-lines(section, side).map(line => text(answer-size, line))
    let columns = balance(measured(lines, column-width(share, count)), count)
    (text(answer-size, list-heading(section.heading)), draw-columns(columns, count))
  }
  abreast(sections.map(spread), width, 1)
}

// The words of a fill-in in rows, with each length named at the start of its first row.
#let fill-in-settings(groups, width) = for (size, appeal) in appeal-of-text-size {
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
  (flowing(groups.map(rows).join(), width, 1, appeal),)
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
