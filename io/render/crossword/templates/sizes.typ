// The sizes that the options ask for.

#let data = json(bytes(sys.inputs.data))
#let large-print = data.at("large_print", default: false)
#let true-cell = if data.cell_size != none { data.cell_size * 1mm }

#let text-size(usual) = if large-print { calc.max(usual, 18pt) } else { usual }
#let cell-limit(usual, in-large-print) = {
  if true-cell != none { true-cell } else if large-print { in-large-print } else { usual }
}
