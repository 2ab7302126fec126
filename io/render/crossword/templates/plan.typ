// How a grid and its lists share the paper. Every plan is scored by the size of its cells.

#import "columns.typ": tallest
#import "style.typ": cell-limit, true-cell, zoom

#let largest-cell = cell-limit(15mm * zoom, 20mm * zoom)
// Beyond this, larger cells are no reason to turn the page or to shrink the clues.
#let ample-cell = cell-limit(9mm * zoom, 14mm * zoom)
// Below this, the clues move to a page of their own.
#let small-cell = cell-limit(6mm, 12mm)
// Below this, the grid is spread over several pages. Squared paper has 5 mm.
#let smallest-cell = cell-limit(4.7mm, 10mm)
#let smallest-key-cell = cell-limit(3mm, 8mm)

// A grid that takes several pages anyway can afford larger cells.
#let roomier(cell) = if true-cell == none { cell * 1.2 } else { cell }

#let locator-height = 8mm

#let appeal-of-landscape = 0.85
#let appeal-of-transposing = 0.93

#let cell-size(drawing, width, height) = calc.min(
  largest-cell,
  width / drawing.width,
  height / drawing.height,
)

#let score(plan) = calc.min(plan.cell, ample-cell) * plan.appeal

#let best-first(plans) = plans.sorted(key: plan => -score(plan))

// A plan's `appeal`, of about 1, lowers its score for a turned page or small text.
//
// A frame is an orientation of the grid on an orientation of the page, with the `width` and
// `height` that the header and the notes leave. These plans give the grid all of it.
#let grid-alone(frame) = frame + (
  cell: cell-size(frame.orientation.grid, frame.width, frame.height),
  setting: none,
)

// The best plan with the lists under the grid, or none if its cells would be too small.
// `settings` gives the ways to set a frame's lists. Lists only ever shrink the grid, so a plan
// is scored without them first, and most plans never need to be measured.
#let one-page(frames, settings, smallest) = {
  let candidates = for frame in frames.map(grid-alone).filter(frame => frame.cell >= smallest) {
    for setting in settings(frame) {
      (frame + (setting: setting, appeal: frame.appeal * setting.appeal),)
    }
  }
  let best = none
  for candidate in best-first(candidates + ()) {
    if best != none and score(best) >= score(candidate) { break }
    let height = candidate.height - tallest((candidate.setting.columns)())
    let plan = candidate + (cell: cell-size(candidate.orientation.grid, candidate.width, height))
    if plan.cell >= smallest and (best == none or score(plan) > score(best)) { best = plan }
  }
  best
}

// Equal windows onto the grid, a page each, in which cells are at least `smallest`.
#let windows(drawing, width, height, smallest) = {
  let spans(cells, length) = {
    let span = calc.ceil(cells / calc.ceil(cells / calc.max(1, calc.floor(length / smallest))))
    range(0, cells, step: span).map(start => (start, calc.min(span, cells - start)))
  }
  let across = spans(drawing.width, width)
  for (y, rows) in spans(drawing.height, height) {
    for (x, columns) in if drawing.mirrored { across.rev() } else { across } {
      ((x: x, y: y, width: columns, height: rows),)
    }
  }
}

// The windows of a plan whose grid needs several pages, and the size of their cells.
#let tiling(plan, smallest) = {
  let (width, height) = (plan.width, plan.height - locator-height)
  assert(calc.min(width, height) >= smallest, message: "no room")
  let windows = windows(plan.orientation.grid, width, height, roomier(smallest))
  let fitting = calc.min(..windows.map(window => cell-size(window, width, height)))
  (windows: windows, cell: calc.max(fitting, smallest))
}

// The best of the plans that give the grid pages of its own.
#let fewest-pages(plans) = {
  let pages(plan) = {
    if plan.cell >= smallest-cell { return 1 }
    if plan.height < smallest-cell + locator-height { return float.inf }
    tiling(plan, smallest-cell).windows.len()
  }
  best-first(plans).sorted(key: pages).first()
}
