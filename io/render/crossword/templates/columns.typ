// Blocks shared out among columns of equal height, which typst's own `columns` does not do.
// Everything here measures, so it must be called in a context.

#let gutter = 6mm

#let column-width(width, count) = (width - gutter * (count - 1)) / count

#let measured(blocks, width) = blocks.map(body => (
  body: body,
  height: measure(body, width: width).height,
))

#let total-height(items) = items.map(item => item.height).sum(default: 0pt)

// Fill one column after another, each up to `height`.
#let pack(items, height) = {
  let (columns, room) = ((), 0pt)
  for item in items {
    if columns == () or item.height > room {
      columns.push(())
      room = height
    }
    columns.last().push(item)
    room -= item.height
  }
  columns
}

// The lowest packing into `count` columns, found by halving the range of heights.
#let balance(items, count) = {
  let (too-low, enough) = (total-height(items) / count, total-height(items) + 1pt)
  while enough - too-low > 1pt {
    let height = (too-low + enough) / 2
    if pack(items, height).len() <= count { enough = height } else { too-low = height }
  }
  pack(items, enough)
}

#let tallest(columns) = calc.max(0pt, ..columns.map(total-height))

#let draw-columns(columns, count) = grid(
  columns: (1fr,) * count,
  column-gutter: gutter,
  ..columns.map(column => stack(..column.map(item => item.body))),
)

// Columns for as many pages of this height as the items need. The last page is balanced.
#let paginate(items, count, height) = {
  let pages = pack(items, height).chunks(count)
  pages.last() = balance(pages.last().join(), count)
  pages
}
