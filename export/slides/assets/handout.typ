// Every piece of text arrives as a JSON string, which Typst shows and never evaluates.
#let handout = json(bytes(sys.inputs.handout))
#let language = handout.language.find(regex("^[A-Za-z]*"))
#let ink = rgb("#171B24")
#let quiet = rgb("#535D70")
#let rule = 0.5pt + rgb("#D8DAE0")
#let several = handout.sections.len() > 1

// Pictures are about as large in every shape. Wide ones stand beside their words, and others in columns over them.
#let aspect = handout.aspect
#let upright = aspect < 0.7
#let columns = if upright { 4 } else if aspect < 1.2 { 2 } else { 1 }
#let beside = columns == 1 and aspect < 2
#let width = if upright { 62mm } else if columns == 2 { calc.min(86mm, 96mm * aspect) } else {
  calc.min(if beside { 126mm } else { 150mm }, 71mm * aspect)
}
#let height = width / aspect

#let face(fonts) = (
  font: fonts.map(each => each.family),
  style: fonts.first().style,
  weight: fonts.first().weight,
  stretch: fonts.first().stretch * 100%,
)
#let plain = face(handout.plain)
// A font that has no bold is thickened.
#let bold(fill: ink, body) = if handout.bold.any(each => not each.lent) {
  text(..face(handout.bold), fill: fill, body)
} else { context text(fill: fill, stroke: 0.03 * text.size + fill, body) }

#set document(title: handout.title)
#set text(
  ..plain,
  size: 10pt,
  fill: ink,
  number-type: "lining",
  lang: if language.len() in (2, 3) { language } else { "und" }, // Typst takes ISO 639 codes only
  hyphenate: false,
  features: (calt: 0), // Inter would draw --> as an arrow
)
#set par(leading: 0.7em)
#set page(
  paper: "a4",
  flipped: upright,
  margin: (x: if upright or beside { 15mm } else { (210mm - columns * width - (columns - 1) * 8mm) / 2 }, top: 18mm, bottom: 22mm),
  footer: context {
    set text(size: 8pt, fill: quiet)
    grid(columns: (1fr, auto), gutter: 8mm, handout.title.replace("\n", " "), counter(page).display())
  },
)
// A word wider than its column may break anywhere.
#show regex("[\\p{Latin}\\p{Greek}\\p{Cyrillic}\\d_]{22,}"): word => word.text.clusters().map(box).join()

#show title: set text(size: if several { 30pt } else { 22pt }, tracking: -0.02em)
#show title: bold
#show title: set text(weight: plain.weight)
#show title: set par(leading: 0.45em)
#set heading(numbering: if several { "1" })
#show heading: it => block(above: 10mm, below: 5mm, sticky: true, {
  set par(leading: 0.5em)
  set text(size: if columns == 1 { 15pt } else { 12pt }, weight: plain.weight, tracking: -0.01em)
  if several { text(fill: quiet, counter(heading).display()) + h(0.7em) }
  bold(it.body)
})
#set outline.entry(fill: none)
#show outline.entry: it => block(width: 100%, spacing: 0pt, inset: (y: 3.2mm), stroke: (top: rule), link(
  it.element.location(),
  grid(columns: (10mm, 1fr, auto), text(fill: quiet, it.prefix()), it.body(), text(fill: quiet, it.page())),
))

// A line of the slide's own text, over its picture.
#let lettering(line) = context {
  let body = text(
    size: line.size * height,
    fill: rgb(line.color),
    number-width: "tabular",
    dir: if line.leftwards { rtl } else { ltr },
    top-edge: "baseline",
    if line.bold { bold(fill: rgb(line.color), line.text) } else { line.text },
  )
  let length = measure(body).width
  place(top + left, dx: line.x * width - line.across * length, dy: line.baseline * height, box(width: length + 0.01pt, body))
}

#let picture(beat) = block(width: width, height: height, radius: 1.5mm, clip: true, stroke: rule, breakable: false, {
  image(beat.picture, width: 100%, height: 100%, fit: "stretch", alt: beat.scene)
  beat.lines.map(lettering).join()
})
#let number(beat) = text(size: 8pt, bold(fill: quiet, beat.number))
#let words-beside(beat) = block(width: 100%, stroke: (top: rule), inset: (top: 3mm), {
  block(below: 3mm, number(beat))
  beat.words
})
#let words-under(beat) = block(width: width, { number(beat); h(0.7em); beat.words })

#let beats = for (scene, section) in handout.sections.enumerate(start: 1) {
  section.beats.enumerate(start: 1).map(((at, beat)) => (
    ..beat,
    scene: section.title,
    number: if several { str(scene) + "." } + str(at),
    heading: if at == 1 { heading(section.title) },
  ))
}

#if several { v(if upright { 6mm } else { 22mm }) }
#title()
#if several {
  v(14mm)
  text(size: 12pt, outline(title: none))
  pagebreak()
}
#for row in beats.chunks(columns) {
  if columns == 1 { row.first().heading }
  // Words too many to share a page with their picture may run on to the next.
  block(spacing: if columns == 1 { 6mm } else { 8mm }, breakable: row.any(beat => beat.words.len() > 600), if beside {
    grid(columns: (width, 1fr), gutter: 6mm, picture(row.first()), words-beside(row.first()))
  } else {
    let is-headed = columns > 1 and row.any(beat => beat.heading != none)
    let cells(make) = range(columns).map(at => if at < row.len() { make(row.at(at)) })
    grid(
      columns: (width,) * columns,
      column-gutter: 1fr,
      row-gutter: 3.5mm,
      ..if is-headed { cells(beat => align(bottom, beat.heading)) },
      ..cells(picture),
      ..cells(words-under),
    )
  })
}
