// A worksheet for each version of a puzzle, then their answer keys.

#import "columns.typ": draw-columns, paginate, tallest
#import "grid.typ": draw-grid, draw-solution-word
#import "lists.typ"
#import "looks.typ": accent, faint, ink, plain-look, text-font, tint
#import "plan.typ"
#import "sizes.typ": data, large-print, text-size

#let margin = data.margin * 1mm
#let gap = 4mm
#let solution-box = if large-print { 13mm } else { 9mm }

#set document(title: data.versions.first().title.text, date: none)
#set text(font: text-font, size: text-size(11pt), fill: ink)
#set par(leading: 0.5em, spacing: 0pt)
#set block(spacing: 0pt)

#let paper(landscape) = {
  let (width, height) = (if landscape { data.paper.rev() } else { data.paper }).map(mm => mm * 1mm)
  (width: width, height: height)
}

#let start-side(version) = if version.direction == "rtl" { right } else { left }

// The title, and beside it whatever tells this page from the others.
#let title-line(version, ..remarks) = {
  let lettered = if version.letter != none { (version.labels.version + " " + version.letter,) }
  let remarks = (remarks.pos() + lettered).join("  ·  ")
  let size = if version.title.text.clusters().len() > 45 { text-size(15pt) } else { 23pt }
  let title = {
    set text(size, dir: lists.direction(version.title.direction))
    align(start-side(version), strong(lists.breakable(version.title.text)))
  }
  pad(bottom: gap, grid(
    columns: (1fr, auto),
    column-gutter: gap,
    align: bottom,
    title,
    text(text-size(13pt), accent, strong(remarks)),
  ))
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

#let solution-word(version, drawing, width, filled) = if drawing.solution_word != () {
  let heading = text(accent, strong(version.labels.solution_word))
  let boxes = draw-solution-word(drawing, solution-box, width - measure(heading).width - gap, filled: filled)
  pad(top: gap, align(center, grid(
    columns: 2,
    column-gutter: gap,
    align: horizon,
    heading, boxes,
  )))
}

// A page is a `head`, the grid, a `foot`, lists in columns and a `tail`.
#let worksheet-parts(version, drawing, width) = (
  head: title-line(version) + name-and-date(version.labels),
  foot: {
    solution-word(version, drawing, width, false)
    if version.fill_in { pad(top: 1.5 * gap, bottom: gap / 4, emph(version.labels.fill_in)) }
    v(if version.fill_in { gap / 2 } else { gap })
  },
  tail: if not version.fill_in {
    for group in version.word_bank { pad(top: gap, lists.word-bank(group)) }
  },
)

#let key-parts(version, drawing, width) = (
  head: title-line(version, version.labels.key) + v(gap / 2),
  foot: solution-word(version, drawing, width, true) + v(gap / 2),
  tail: if version.left_out != () {
    let words = version.left_out.map(word => box(lists.breakable(word))).join(", ")
    pad(top: gap, strong(version.labels.left_out + ": " + words))
  },
)

// The space that is left for a grid and its lists. A point is spared for rounding.
#let frame(version, orientation, landscape, make-parts, with-tail: true) = {
  let (width, height) = paper(landscape).values().map(side => side - 2 * margin)
  let parts = make-parts(version, orientation.grid, width)
  let fixed = stack(parts.head, parts.foot, if with-tail { parts.tail })
  let is-transposed = orientation != version.orientations.first()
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

#let frames(version, with-tail) = for orientation in version.orientations {
  for landscape in (false, true) {
    (frame(version, orientation, landscape, worksheet-parts, with-tail: with-tail),)
  }
}

#let clue-settings(version, frame) = if version.fill_in {
  lists.fill-in-settings(version.word_bank, frame.width)
} else {
  lists.clue-settings(frame.orientation.clues, frame.width, start-side(version))
}

#let plan-worksheet(version) = {
  let settings = frame => clue-settings(version, frame)
  let together = plan.one-page(frames(version, true), settings, plan.small-cell)
  if together != none { return together }
  plan.fewest-pages(frames(version, false).map(plan.grid-alone))
}

// The key lies as its worksheet does. Its list of answers is dropped if the grid needs the room.
#let plan-key(version, worksheet) = {
  let (orientation, landscape) = worksheet
  let key-frame(with-tail) = frame(version, orientation, landscape, key-parts, with-tail: with-tail)
  let settings(frame) = if orientation.answers == () { () } else {
    (lists.answer-setting(orientation.answers, frame.width, start-side(version)),)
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
#let grid-pages(version, chosen, smallest, filled) = {
  let drawing = chosen.orientation.grid
  let numbered = not version.fill_in
  let draw = (cell, ..part) => {
    draw-grid(drawing, cell, plain-look(tint), filled: filled, numbered: numbered, ..part)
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
#let clue-pages(version, chosen) = {
  let (width, height) = paper(false).values().map(side => side - 2 * margin)
  let head = title-line(version)
  let room = height - measure(head, width: width).height - 1pt
  let count = if version.fill_in { 1 } else { 2 }
  let settings = clue-settings(version, chosen + (width: width))
    .filter(setting => setting.count == count)
    .sorted(key: setting => -setting.appeal)
  let tail-height = measure(chosen.parts.tail, width: width).height
  let fits(setting) = tallest((setting.deal)()) + tail-height <= room
  let densest = settings.last()
  let pages = if fits(densest) { ((settings.find(fits).deal)(),) } else {
    paginate((densest.deal)().join(), count, room)
  }
  page(..paper(false), {
    pages.map(columns => head + draw-columns(columns, count)).join(pagebreak())
    chosen.parts.tail
  })
}

#let draw-lists(setting) = draw-columns((setting.deal)(), setting.count)

#let worksheet(version, chosen) = {
  page(..paper(chosen.landscape), {
    grid-pages(version, chosen, plan.smallest-cell, false)
    if chosen.setting != none { draw-lists(chosen.setting) + chosen.parts.tail }
  })
  if chosen.setting == none { clue-pages(version, chosen) }
}

#let key(version, chosen) = page(..paper(chosen.landscape), {
  grid-pages(version, chosen, plan.smallest-key-cell, true)
  if chosen.setting != none { draw-lists(chosen.setting) }
  chosen.parts.tail
})

// Versions are of one list, so they share a language.
#set text(lang: data.versions.first().language)
#set page(margin: margin)

#context {
  let plans = data.versions.map(version => (version, plan-worksheet(version)))
  // Given a grid both ways, the caller asks only whether the second is better.
  let (first, chosen) = plans.first()
  if first.orientations.len() > 1 {
    [#metadata(chosen.orientation != first.orientations.first()) <answer>]
  } else {
    for (version, chosen) in plans { worksheet(version, chosen) }
    for (version, chosen) in plans { key(version, plan-key(version, chosen)) }
  }
}
