// A worksheet for each puzzle, then their answer keys.

#import "booklet.typ"
#import "columns.typ": draw-columns, paginate, tallest
#import "grid.typ": draw-grid, draw-solution-word
#import "lists.typ"
#import "plan.typ"
#import "style.typ": (
  accent, data, direction, faint, ink, large-print, text-font, text-size, tint, worksheet-look, zoom,
)

#let margin = data.margin * 1mm
#let footer-height = if data.booklet { 7mm } else { 0mm }
#let gap = 4mm * zoom
#let solution-box = zoom * if large-print { 13mm } else { 9mm }
#let title-size = 23pt * calc.min(1, calc.min(..data.paper) / 180)

#let first = data.puzzles.first()

#set document(title: (if data.cover == none { first.title } else { data.cover }).text, date: none)
#set text(font: text-font, size: text-size(11pt), fill: ink)
#set par(leading: 0.5em, spacing: 0pt)
#set block(spacing: 0pt)

#let paper(landscape) = {
  let (width, height) = (if landscape { data.paper.rev() } else { data.paper }).map(mm => mm * 1mm)
  (width: width, height: height)
}

// The width and height inside the margins.
#let text-area(landscape) = {
  let (width, height) = paper(landscape)
  (width - 2 * margin, height - 2 * margin - footer-height)
}

#let start-side(puzzle) = if puzzle.direction == "rtl" { right } else { left }

// The user's words keep their own direction, but line up on the side where the page starts.
#let users-text(puzzle, words) = align(start-side(puzzle), {
  set text(dir: direction(words.direction))
  block(lists.breakable(words.text))
})

#let number-badge(number) = box(
  fill: accent,
  radius: 0.18em,
  inset: (x: 0.36em),
  outset: (y: 0.24em),
  text(white, str(number)),
)

// The title and the subtitle, and beside them whatever tells this page from the others.
#let title-line(puzzle, ..remarks) = {
  let version = if puzzle.version != none { (puzzle.labels.version + " " + puzzle.version,) }
  let remarks = (remarks.pos() + version).join("  ·  ")
  let size = text-size(if puzzle.title.text.clusters().len() > 45 { 15pt } else { title-size })
  let parts = (users-text(puzzle, puzzle.title), text(text-size(13pt), accent, remarks))
  let widths = (1fr, auto)
  if puzzle.number != none {
    parts.insert(0, align(top, number-badge(puzzle.number)))
    widths.insert(0, auto)
  }
  pad(top: if puzzle.number != none { size / 4 } else { 0pt }, bottom: gap, {
    set text(size, weight: "bold")
    grid(columns: widths, column-gutter: gap, align: bottom, ..parts)
  })
  if puzzle.subtitle.text != "" and data.cover == none {
    pad(bottom: gap, text(text-size(13pt), faint, users-text(puzzle, puzzle.subtitle)))
  }
}

#let instructions(puzzle) = if puzzle.instructions.text != "" {
  let panel = block.with(width: 100%, inset: 0.75 * gap, radius: 1.5mm, fill: tint.lighten(45%))
  pad(bottom: 1.25 * gap, panel({
    text(text-size(12pt), style: "italic", users-text(puzzle, puzzle.instructions))
  }))
}

#let name-and-date(labels) = {
  let rule = line(length: 100%, stroke: 0.5pt + faint)
  pad(top: 3mm, bottom: 6mm, grid(
    columns: (auto, 3fr, 6mm, auto, 1.2fr),
    column-gutter: 2mm,
    align: bottom,
    labels.name, rule, none, labels.date, rule,
  ))
}

#let solution-word(puzzle, drawing, width, filled) = if drawing.solution_word != () {
  let heading = text(accent, strong(puzzle.labels.solution_word))
  let boxes = draw-solution-word(drawing, solution-box, width - measure(heading).width - gap, filled: filled)
  pad(top: gap, align(center, grid(
    columns: 2,
    column-gutter: gap,
    align: horizon,
    heading, boxes,
  )))
}

// A page is a `head`, the grid, a `foot`, lists in columns and a `tail`.
#let worksheet-parts(puzzle, drawing, width) = (
  head: {
    title-line(puzzle)
    if data.booklet { v(gap) } else { name-and-date(puzzle.labels) }
    instructions(puzzle)
  },
  foot: solution-word(puzzle, drawing, width, false) + v(gap),
  tail: if not puzzle.fill_in {
    for group in puzzle.word_bank { pad(top: gap, lists.word-bank(group)) }
  },
)

#let key-parts(puzzle, drawing, width) = (
  head: title-line(puzzle, puzzle.labels.key) + v(gap / 2),
  foot: {
    solution-word(puzzle, drawing, width, true)
    if puzzle.fill_in { pad(top: 1.5 * gap, align(center, emph(puzzle.labels.one_solution))) }
    v(gap / 2)
  },
  tail: if puzzle.left_out != () {
    let words = puzzle.left_out.map(word => box(lists.breakable(word))).join(", ")
    pad(top: gap, strong(puzzle.labels.left_out + ": " + words))
  },
)

// The space that is left for a grid and its lists. One point is kept in reserve for rounding.
#let frame(puzzle, orientation, landscape, make-parts, with-tail: true) = {
  let (width, height) = text-area(landscape)
  let parts = make-parts(puzzle, orientation.grid, width)
  let fixed = stack(parts.head, parts.foot, if with-tail { parts.tail })
  let is-transposed = orientation != puzzle.orientations.first()
  (
    orientation: orientation,
    landscape: landscape,
    parts: parts,
    width: width,
    height: height - measure(fixed, width: width).height - 1pt,
    appeal: (if landscape { plan.appeal-of-landscape } else { 1 })
      * (if is-transposed { plan.appeal-of-transposing } else { 1 }),
  )
}

// A booklet turns a page only for a grid that would not fit on it upright.
#let frames(puzzle, with-tail) = {
  let all = for orientation in puzzle.orientations {
    for landscape in (false, true) {
      (frame(puzzle, orientation, landscape, worksheet-parts, with-tail: with-tail),)
    }
  }
  let upright = all.filter(frame => not frame.landscape)
  let fits(frame) = plan.grid-alone(frame).cell >= plan.smallest-cell
  if data.booklet and upright.any(fits) { upright } else { all }
}

#let clue-settings(puzzle, frame) = if puzzle.fill_in {
  let instruction = if puzzle.instructions.text == "" { puzzle.labels.fill_in }
  lists.fill-in-settings(puzzle.word_bank, instruction, frame.width)
} else {
  lists.clue-settings(frame.orientation.clues, frame.width, start-side(puzzle))
}

#let plan-worksheet(puzzle) = {
  let settings = frame => clue-settings(puzzle, frame)
  let together = plan.one-page(frames(puzzle, true), settings, plan.small-cell)
  if together != none { return together }
  plan.fewest-pages(frames(puzzle, false).map(plan.grid-alone))
}

// The key is turned as its worksheet is. Its list of answers is dropped if the grid needs the room.
#let plan-key(puzzle, worksheet) = {
  let (orientation, landscape) = worksheet
  let key-frame(with-tail) = frame(puzzle, orientation, landscape, key-parts, with-tail: with-tail)
  let settings(frame) = if orientation.answers == () { () } else {
    lists.answer-settings(orientation.answers, frame.width, start-side(puzzle))
  }
  let together = plan.one-page((key-frame(true),), settings, plan.roomier(plan.smallest-key-cell))
  let alone = plan.grid-alone(key-frame(true))
  if together != none { together } else if alone.cell >= plan.smallest-key-cell { alone } else {
    plan.grid-alone(key-frame(false))
  }
}

// A small map of the parts of a grid, with this page's part filled in.
#let locator(windows, current, mirrored) = {
  set text(dir: if mirrored { rtl } else { ltr })
  let (columns, rows) = ("x", "y").map(axis => windows.map(window => window.at(axis)).dedup().len())
  let size = calc.min(2mm, 1.5 * gap / rows)
  let part(window) = square(size: size, fill: if window == current { accent } else { white })
  let number = windows.position(window => window == current) + 1
  let map = grid(columns: columns, stroke: 0.4pt + accent, ..windows.map(part))
  align(center, box(map) + h(2mm) + text(11pt, accent, str(number) + "/" + str(windows.len())))
}

// The grid on one page, or in numbered parts if its cells would be smaller than `smallest`.
#let grid-pages(puzzle, chosen, smallest, filled) = {
  let drawing = chosen.orientation.grid
  let draw = (cell, ..part) => {
    draw-grid(drawing, cell, worksheet-look, filled: filled, numbered: drawing.numbered, ..part)
  }
  if chosen.cell >= smallest {
    chosen.parts.head + align(center, draw(chosen.cell))
  } else {
    let (windows, cell) = plan.tiling(chosen, smallest)
    let pages = windows.map(window => {
      chosen.parts.head
      block(height: plan.locator-height, locator(windows, window, drawing.mirrored))
      align(center, draw(cell, window: window))
    })
    pages.join(pagebreak())
  }
  chosen.parts.foot
}

// Clues that did not fit under the grid: on one upright page if they can, else on several.
#let clue-pages(puzzle, chosen) = {
  let (width, height) = text-area(false)
  let head = title-line(puzzle)
  let room = height - measure(head, width: width).height - 1pt
  let settings = clue-settings(puzzle, chosen + (width: width))
  let count = if settings.any(setting => setting.count == 2) { 2 } else { 1 }
  let settings = settings.filter(each => each.count == count).sorted(key: each => -each.appeal)
  let tail-height = measure(chosen.parts.tail, width: width).height
  let fits(setting) = tallest((setting.columns)()) + tail-height <= room
  let densest = settings.last()
  let pages = if fits(densest) { ((settings.find(fits).columns)(),) } else {
    paginate((densest.columns)().join(), count, room)
  }
  page(..paper(false), {
    pages.map(columns => head + draw-columns(columns, count)).join(pagebreak())
    chosen.parts.tail
  })
}

#let draw-lists(setting) = draw-columns((setting.columns)(), setting.count)

#let worksheet(puzzle, chosen) = {
  set text(lang: puzzle.language)
  page(..paper(chosen.landscape), {
    if data.booklet { booklet.bookmark(str(puzzle.number) + ". " + puzzle.title.text) }
    grid-pages(puzzle, chosen, plan.smallest-cell, false)
    if chosen.setting != none { draw-lists(chosen.setting) + chosen.parts.tail }
  })
  if chosen.setting == none { clue-pages(puzzle, chosen) }
}

#let key(puzzle) = {
  set text(lang: puzzle.language)
  let chosen = plan-key(puzzle, plan-worksheet(puzzle))
  page(..paper(chosen.landscape), {
    grid-pages(puzzle, chosen, plan.smallest-key-cell, true)
    if chosen.setting != none { draw-lists(chosen.setting) }
    chosen.parts.tail
  })
}

#set text(lang: first.language)
#set page(..paper(false), margin: (rest: margin, bottom: margin + footer-height))
#set page(footer: booklet.page-number) if data.booklet

#context if first.orientations.len() > 1 {
  // The caller gave each grid both ways, and asks only which way is better.
  let better(puzzle) = {
    let chosen = plan-worksheet(puzzle).orientation
    puzzle.orientations.position(orientation => orientation == chosen)
  }
  [#metadata(data.puzzles.map(better)) <answer>]
} else {
  if data.key != "only" {
    if data.cover != none { booklet.cover(data.cover, first.subtitle) }
    for puzzle in data.puzzles { worksheet(puzzle, plan-worksheet(puzzle)) }
  }
  if data.key != "none" and data.booklet {
    let head = pad(bottom: 2 * gap, text(text-size(title-size), strong(first.labels.key)))
    booklet.keys(data.puzzles, head, ..text-area(false), key)
  } else if data.key != "none" {
    for puzzle in data.puzzles { key(puzzle) }
  }
}
