// The trade-off between area and intersections.

#import "style.typ": accent, faint

// Round values that enclose the given ones, about five steps apart.
#let ticks(values) = {
  let (low, high) = (calc.min(..values), calc.max(..values))
  let steps = range(7).map(power => (1, 2, 5).map(digit => digit * calc.pow(10, power))).flatten()
  let step = steps.find(step => step * 6 >= high - low)
  range(calc.div-euclid(low - 1, step) * step, high + step + 1, step: step)
}

#let dot(proved) = circle(radius: 4.5pt, stroke: 1.4pt + accent, fill: if proved {
  accent
} else { white })

#let centred(x, y, body) = place(dx: x - 30pt, dy: y - 10pt, {
  box(width: 60pt, height: 20pt, align(center + horizon, body))
})

#let plot(points, width: 420pt, height: 210pt) = {
  let (x-ticks, y-ticks) = (ticks(points.map(p => p.area)), ticks(points.map(p => p.intersections)))
  let share(value, ticks) = (value - ticks.first()) / (ticks.last() - ticks.first())
  let x(area) = width * share(area, x-ticks)
  let y(intersections) = height * (1 - share(intersections, y-ticks))
  let rule = 0.5pt + luma(215)

  let chart = box(width: width, height: height, {
    for tick in x-ticks {
      place(dx: x(tick), line(angle: 90deg, length: height, stroke: rule))
      centred(x(tick), height + 11pt, text(faint, str(tick)))
    }
    for tick in y-ticks {
      place(dy: y(tick), line(length: width, stroke: rule))
      centred(-15pt, y(tick), text(faint, str(tick)))
    }
    // Steps, since between two layouts only the smaller one is known to exist.
    for (from, to) in points.windows(2) {
      place(curve(
        stroke: 1.2pt + accent,
        curve.move((x(from.area), y(from.intersections))),
        curve.line((x(to.area), y(from.intersections))),
        curve.line((x(to.area), y(to.intersections))),
      ))
    }
    for point in points {
      let (at-x, at-y) = (x(point.area), y(point.intersections))
      centred(at-x, at-y, dot(point.proved))
      centred(at-x - 9pt, at-y - 11pt, strong(str(point.number)))
    }
    centred(width / 2, height + 28pt, [area])
    place(dx: -44pt, dy: height / 2 - 30pt, rotate(-90deg, reflow: true)[intersections])
  })
  let key(proved, meaning) = [#box(dot(proved), baseline: 1pt) #h(2pt) #meaning]
  pad(left: 46pt, {
    block(below: 10pt, key(true)[proved on the front] + h(16pt) + key(false)[best found])
    pad(bottom: 36pt, chart)
  })
}
