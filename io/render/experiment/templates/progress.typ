// Value and bound against time, from the data that picture.py makes.

#let data = json(bytes(sys.inputs.data))
#let (width, height) = (300pt, 190pt)
#let faint = rgb("#5d6472")
// Okabe and Ito's colours, which the colour-blind can tell apart.
#let palette = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
#let colour(method) = rgb(palette.at(calc.rem(method, palette.len())))

#set document(date: none)
#set text(font: "Libertinus Serif", fill: rgb("#1b1f27"), size: 11pt)
#set page(width: auto, height: auto, margin: 24pt, fill: white)

// Round values that enclose `low` and `high`, about five steps apart.
#let ticks(low, high, least-step) = {
  let rough = calc.max((high - low) / 6, least-step)
  let power = calc.pow(10.0, calc.floor(calc.log(rough)))
  let step = (1, 2, 5, 10).map(digit => digit * power).find(step => step >= rough)
  let first = calc.floor(low / step)
  let last = calc.max(calc.ceil(high / step), first + 1)
  range(first, last + 1).map(count => calc.round(count * step, digits: 3))
}

#let solid(paint) = 1.5pt + paint
#let dashed(paint) = (paint: paint, thickness: 1.1pt, dash: "dashed")
#let dot(paint, proved) = circle(radius: 3.2pt, stroke: 1.2pt + paint, fill: if proved {
  paint
} else { white })

#let centred(x, y, body, alignment: center) = place(dx: x - 50pt, dy: y - 10pt, {
  box(width: 100pt, height: 20pt, align(alignment + horizon, body))
})

#let chart(runs, figures) = {
  let x-ticks = ticks(0, calc.max(..runs.map(run => run.seconds)), 0.01)
  let y-ticks = ticks(calc.min(..figures) - 1, calc.max(..figures) + 1, 1)
  let share(figure, ticks) = (figure - ticks.first()) / (ticks.last() - ticks.first())
  let x(seconds) = width * share(seconds, x-ticks)
  let y(figure) = height * (1 - share(figure, y-ticks))
  let point((seconds, figure)) = (x(seconds), y(figure))
  let staircase(corners, stroke) = if corners != () {
    let points = corners.map(point)
    place(curve(stroke: stroke, curve.move(points.first()), ..points.map(curve.line)))
  }
  let rule = 0.5pt + luma(220)

  for tick in x-ticks {
    place(dx: x(tick), line(angle: 90deg, length: height, stroke: rule))
    centred(x(tick), height + 11pt, text(faint, str(tick)))
  }
  for tick in y-ticks {
    place(dy: y(tick), line(length: width, stroke: rule))
    centred(-57pt, y(tick), text(faint, str(tick)), alignment: right)
  }
  centred(width / 2, height + 26pt, text(faint)[seconds])
  for run in runs {
    staircase(run.bound, dashed(colour(run.method)))
    staircase(run.value, solid(colour(run.method)))
  }
  for run in runs.filter(run => run.value != ()) {
    centred(..point(run.value.last()), dot(colour(run.method), run.proved))
  }
}

#let plot((title, runs)) = pad(left: 40pt, bottom: 32pt, block(width: width, {
  let figures = runs.map(run => run.value + run.bound).join().map(corner => corner.last())
  block(below: 12pt, text(13pt, strong(title)))
  box(width: width, height: height, {
    if figures == () { text(faint)[No run found a solution.] } else { chart(runs, figures) }
  })
}))

#let key(mark, meaning) = box[#box(height: 0.65em, align(horizon, mark)) #h(2pt) #meaning #h(12pt)]
#let sample(stroke) = line(length: 22pt, stroke: stroke)

#block(below: 20pt, inset: (left: 40pt), {
  for (method, name) in data.methods.enumerate() { key(sample(3pt + colour(method)), name) }
  linebreak()
  key(sample(solid(faint)))[value]
  key(sample(dashed(faint)))[bound]
  key(dot(faint, true))[proved best]
  key(dot(faint, false))[best found]
})
#let count = data.plots.len()
#grid(
  columns: if count <= 3 { count } else { calc.ceil(calc.sqrt(count)) },
  gutter: 22pt,
  align: bottom,
  ..data.plots.map(plot),
)
