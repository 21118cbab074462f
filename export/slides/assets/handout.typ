// Every piece of text arrives as a JSON string, which Typst shows and never evaluates.
#let handout = json(bytes(sys.inputs.handout))
#let language = handout.language.find(regex("^[A-Za-z]*"))
#let quiet = rgb("#535D70")
#let rule = 0.5pt + rgb("#D8DAE0")
#let several = handout.sections.len() > 1

#set document(title: handout.title)
#set text(
  font: "Inter",
  size: 10pt,
  fill: rgb("#171B24"),
  lang: if language.len() in (2, 3) { language } else { "und" }, // Typst takes ISO 639 codes only
  hyphenate: false,
  features: (calt: 0), // Inter would draw --> as an arrow
)
#set par(leading: 0.7em)
#set page(
  paper: "a4",
  margin: (x: 15mm, top: 18mm, bottom: 22mm),
  footer: context {
    set text(size: 8pt, fill: quiet)
    grid(columns: (1fr, auto), gutter: 8mm, handout.title.replace("\n", " "), counter(page).display())
  },
)
// A word wider than its column may break anywhere.
#show regex("[\\p{Latin}\\p{Greek}\\p{Cyrillic}\\d_]{22,}"): word => word.text.clusters().map(box).join()

#show title: set text(size: if several { 30pt } else { 22pt }, weight: 700, tracking: -0.02em)
#show title: set par(leading: 0.45em)
#set heading(numbering: if several { "1" })
#show heading: it => block(above: 10mm, below: 5mm, sticky: true, {
  set text(size: 15pt, weight: 650, tracking: -0.01em)
  if several { text(fill: quiet, weight: 400, counter(heading).display()) + h(0.7em) }
  it.body
})
#set outline.entry(fill: none)
#show outline.entry: it => block(width: 100%, spacing: 0pt, inset: (y: 3.2mm), stroke: (top: rule), link(
  it.element.location(),
  grid(columns: (10mm, 1fr, auto), text(fill: quiet, it.prefix()), it.body(), text(fill: quiet, it.page())),
))

#let beat-row(number, beat, alt) = grid(
  columns: (126mm, 1fr),
  gutter: 6mm,
  block(radius: 1.5mm, clip: true, stroke: rule, breakable: false, image(beat.picture, width: 100%, alt: alt)),
  block(width: 100%, stroke: (top: rule), inset: (top: 3mm), {
    block(below: 3mm, text(size: 8pt, weight: 600, fill: quiet, number))
    beat.words
  }),
)

#if several { v(22mm) }
#title()
#if several {
  v(14mm)
  text(size: 12pt, outline(title: none))
  pagebreak()
}
#for (scene, section) in handout.sections.enumerate(start: 1) {
  heading(section.title)
  for (place, beat) in section.beats.enumerate(start: 1) {
    let number = if several { str(scene) + "." } + str(place)
    // Words too many to stand beside one picture may run on to the next page.
    block(spacing: 6mm, breakable: beat.words.len() > 600, beat-row(number, beat, section.title))
  }
}
