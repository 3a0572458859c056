// The booklets' look. making.py and markup.py write the calls; no package is imported.
#let facts = json(bytes(sys.inputs.facts))
#let ink = rgb("#26211b")
#let grey = rgb("#62584a")
#let hair = rgb("#d6ccb8")
#let card = rgb("#f6f1e6")
#let accent = rgb("#8c2a1e")
#let tones = (
  rule: accent, reading: rgb("#1d567f"), stand-in: rgb("#7a5200"), house: rgb("#5d3a8c"),
  edition: rgb("#5d3a8c"),
)
#let daggers = (reading: "†", stand-in: "‡")
#let layout-now = state("layout", "")
#let opening = state("opening", "") // the page whose title comes next

// Text

#let quiet(body) = text(fill: grey, body)
#let remark(body) = text(fill: grey, style: "italic", body)
#let small(body) = text(8pt, fill: grey, body)
#let dotted(body) = underline(stroke: (dash: "dotted"), text(fill: tones.house, body))
#let house-value(body) = [#metadata(none)<house-value>#dotted(body)]
#let tag(kind, title) = text(
  .8em, fill: tones.at(kind, default: grey), weight: "bold", style: "normal", tracking: .06em, upper(title),
)
#let rule-line() = line(length: 100%, stroke: .5pt + hair)
#let boxed(body) = box(stroke: .5pt, inset: 3pt, baseline: 3pt, body)
#let tick(done) = box(width: .75em, height: .75em, stroke: .6pt + ink, if done {
  place(center + horizon, text(.9em, "×"))
}) + h(.2em)

// Links. A place is named by its address in the site, such as nos/attacco.html#n10.

#let anchor(name) = [#metadata(none)#label(name)]
#let located(name) = {
  let found = query(label(name)) + query(label(name.split("#").first()))
  if found.len() > 0 { found.first().location() }
}
#let outside(address, body) = link(address, underline(stroke: .3pt + grey, body))
#let on-site(name, body) = if facts.site == "" { body } else { outside(facts.site + name, body) }
#let spelled(name) = link(facts.site + name, (facts.site + name).replace(regex("^https?://"), ""))
#let see(name, body, paged: false) = context {
  let target = located(name)
  if target == none { return on-site(name, body) }
  link(target, body)
  if paged and layout-now.get() != "sheet" {
    link(target, text(.8em, fill: grey)[~(p.~#target.page())])
  }
}
#let only-on-site(what, name) = block(small[
  #set par(justify: false)
  #what#if facts.site == "" [.] else [: #spelled(name)]
])
#let tool(title, name) = only-on-site([Sul sito c’è lo strumento _#(title)_], name)
#let diagram(name) = only-on-site([Il diagramma è disegnato sul sito], name)
#let missing-picture(alt, name) = only-on-site([Immagine sul sito#if alt != "" [, _#(alt)_]], name)

// A chapter

#let banner(body) = place(top, float: true, scope: "parent", clearance: 1.2em, body)

#let section(level, body, anchors: (), rule: none) = context {
  let listed = layout-now.get() in ("rules", "own") or level == 1
  let above = (2.6em, 1.7em, 1.2em).at(level - 1, default: 1em)
  let title = block(sticky: true, breakable: false, width: 100%, above: above, below: .75em, {
    anchors.map(anchor).join()
    if level == 1 and opening.get() != "" { anchor(opening.get()) }
    if rule != none { place(right, text(11pt, fill: accent, weight: "bold", rule.first())) }
    pad(right: if rule == none { 0pt } else { 2.4em }, heading(
      level: level, outlined: listed and level < 3, bookmarked: listed and level < 3, body,
    ))
    if rule != none and facts.site != "" { block(above: .5em, text(7pt, fill: grey, spelled(rule.last()))) }
  })
  if level == 1 and layout-now.get() == "summary" { banner(title) } else { title }
}

#let statement(kind, title, body) = context {
  let tone = tones.at(kind, default: grey)
  if layout-now.get() == "reasons" {
    let mark = text(fill: tone, weight: "bold", daggers.at(kind, default: "•"))
    let said = [#show parbreak: none; #if kind not in daggers { tag(kind, title) } #body]
    return block(spacing: .9em, grid(columns: (.9em, 1fr), mark, said))
  }
  let frame = block.with(
    width: 100%, spacing: .9em, fill: if kind == "rule" { card },
    inset: if kind == "rule" { (x: 7pt, y: 6.5pt) } else { (left: 7pt, y: 2pt) },
    stroke: (left: if kind in tones { (2pt, 1pt).at(int(kind != "rule")) + tone } else { 1pt + hair }),
  )
  let whole = {
    set text(.94em) if kind != "rule"
    if title != "" { block(sticky: true, below: .6em, tag(kind, title)) }
    body
  }
  // Only a long one may be split between two columns. A rule stays with its table.
  frame(breakable: measure(whole, width: 80mm).height > if kind == "rule" { 120mm } else { 50mm }, whole)
}

#let results(..lines) = {
  set par(justify: false, hanging-indent: 1em, spacing: .55em)
  block(above: .6em, text(style: "italic", lines.pos().map(par).join()))
}

#let explained(title, sum) = par(justify: false, hanging-indent: 1em)[#quiet[#title:] #sum]

// Headline numbers, side by side.
#let tiles(..pairs) = block(grid(
  columns: (1fr,) * calc.min(pairs.pos().len(), 3), align: center, gutter: .8em,
  ..pairs.pos().map(((name, value)) => par(justify: false, {
    text(1.2em, fill: accent, weight: "bold", value)
    linebreak()
    small(name)
  })),
))

// Under a rule: how much of it is ours, and where the reasons are.
#let ours(rules) = for rule in rules {
  let (readings, stand-ins) = facts.ours.at(rule, default: (0, 0))
  let counted(kind, count, one, many) = if count > 0 {
    (text(fill: tones.at(kind))[#daggers.at(kind) #count #if count == 1 { one } else { many }],)
  } else { () }
  let marks = counted("reading", readings, "interpretazione", "interpretazioni")
  marks += counted("stand-in", stand-ins, "valore provvisorio", "valori provvisori")
  if marks.len() > 0 {
    context {
      let target = located("appendici/crediti.html#ours-" + rule)
      block(spacing: .8em, small(link(target)[#rule: #marks.join[, ], a p.~#target.page()]))
    }
  }
}

#let data-table(rows, head: 0, caption: none) = context {
  let to-fill = layout-now.get() == "sheet"
  let count = calc.max(..rows.map(row => row.map(cell => cell.at(2)).sum(default: 0)))
  let cells(some, style) = some.map(row => row.map(((body, side, across, down)) => table.cell(
    align: side + if to-fill { horizon } else { top }, colspan: across, rowspan: down, style(body),
  ))).flatten()
  set par(justify: false)
  set text(.92em, number-width: "tabular")
  block(breakable: rows.len() > 14, width: 100%, above: 1.3em, below: if to-fill { .6em } else { 1em }, {
    if caption != none { block(sticky: true, below: .4em, text(1.15em, fill: accent, strong(caption))) }
    let set-in(columns, gap: 0pt) = table(
      columns: columns,
      rows: if to-fill { (auto, 8.5mm) } else { auto },
      inset: if to-fill { 3pt } else { (right: 6pt + gap, left: 2pt, y: 3.2pt) },
      stroke: (_, y) => if to-fill { if y >= head { .5pt + grey } } else {
        (bottom: if y + 1 == head { .7pt + grey } else { .4pt + hair })
      },
      ..if head > 0 { (table.header(..cells(rows.slice(0, head), body => strong(quiet(body)))),) },
      ..cells(rows.slice(head), body => body),
    )
    // A narrow table's columns are spread evenly, and a wide one shares out the room by itself.
    layout(room => {
      if to-fill { return set-in((1fr,) * count) }
      let natural = (auto,) * count
      let spare = room.width - measure(set-in(natural)).width
      if spare > 0pt { set-in((..natural.slice(1), 1fr), gap: .99 * spare / count) } else { set-in(natural) }
    })
  })
}

#let drawn(file, alt) = align(center, layout(room => {
  image(file, alt: alt, width: calc.min(room.width, 95mm))
}))

// At the size that it has on a screen, unless the page is too small for that.
#let picture(file, alt, pixels: 0) = box(layout(room => {
  let (width, height) = measure(image(file))
  let wanted = if pixels > 0 { pixels * .75pt } else { width * .75 }
  image(file, alt: alt, width: calc.min(wanted, room.width, 220mm * (width / height)))
}))

#let captioned(body, caption) = context block(
  width: 100%, spacing: 1.1em, breakable: measure(body, width: 80mm).height > 150mm,
  {
    body
    if caption != none { block(above: .5em, par(justify: false, small(emph(caption)))) }
  },
)

#let story(body) = { set text(.94em); set par(justify: false, spacing: .6em); body }
#let scene(body) = block(stroke: (left: 1pt + hair), inset: (left: 7pt, y: 2pt), spacing: .8em, body)

// The parts of a booklet

#let chapters(layout, given, apart: false) = {
  layout-now.update(layout)
  for (name, body) in given.pos() {
    if apart { pagebreak(weak: true) }
    opening.update(name)
    body
  }
  opening.update("")
}
#let narrow = (x: 32mm, top: 22mm, bottom: 22mm)

// In the largest of these sizes at which it is no longer than the columns of one page.
#let filling(sizes, width, length, body) = context {
  let fits(size) = measure(text(size, body), width: width).height < length
  text(sizes.find(size => size == sizes.last() or fits(size)), body)
}

#let rules-pages(..given) = { set page(columns: 2); chapters("rules", given) }
#let own-pages(..given) = {
  set page(margin: narrow)
  set text(11pt)
  set par(spacing: 1.15em)
  chapters("own", given, apart: true)
}
#let summary-pages(..given) = {
  set page(columns: 2, margin: (x: 14mm, top: 14mm, bottom: 17mm))
  set par(justify: false, leading: .5em, spacing: .7em)
  show heading.where(level: 3): set text(12pt, fill: accent)
  let filled = given.pos().map(((name, body)) => (name, filling((12pt, 11.5pt, 11pt, 10.5pt, 10pt, 9pt), 87mm, 490mm, body)))
  chapters("summary", arguments(..filled), apart: true)
}
#let sheet-pages(..given) = {
  set page(margin: (top: 14mm, bottom: 17mm))
  set text(9.3pt)
  chapters("sheet", given, apart: true)
  block(height: 1fr, width: 100%, above: 1.3em, stroke: .5pt + grey, inset: 3pt, strong(quiet[Appunti]))
}

#let reasons-pages(body) = page(columns: 2, {
  layout-now.update("reasons")
  banner[
    #section(1)[Le nostre scelte, e i perché]
    Ciò che non viene dagli autori del gioco: † un’interpretazione, ‡ un valore provvisorio. In grigio, il motivo.
  ]
  set text(9pt)
  body
})

#let index-pages(letters) = page(columns: 4, {
  banner(section(1)[Indice analitico])
  set par(justify: false, hanging-indent: 1em, leading: .4em, spacing: .5em)
  filling((10.3pt, 9.3pt, 8.4pt), 38mm, 920mm, for (letter, words) in letters {
    block(sticky: true, above: 1.1em, text(1.3em, fill: accent, weight: "bold", letter))
    for (word, names) in words {
      context {
        let targets = names.map(located).sorted(key: at => at.page()).dedup(key: at => at.page())
        par[#word, #targets.map(at => link(at, quiet[#at.page()])).join[, ]]
      }
    }
  })
})

#let credits-pages(..given) = page(margin: narrow, {
  chapters("credits", given)
  v(1fr)
  set par(justify: false)
  small({
    (facts.name, facts.author, facts.copyright).filter(line => line != "").join(linebreak())
    parbreak()
    [Composto con Typst in Libertinus Serif, un carattere con licenza SIL Open Font License 1.1.]
  })
})

#let die(size, stroke) = {
  let at(x, y) = (x / 32 * size, y / 32 * size)
  let rim = (at(16, 1), at(29, 8.5), at(29, 23.5), at(16, 31), at(3, 23.5), at(3, 8.5))
  let face = (at(16, 8), at(24, 21.5), at(8, 21.5))
  box(width: size, height: size, {
    place(polygon(stroke: stroke, fill: card, ..rim))
    place(polygon(stroke: stroke, fill: accent, ..face))
    for (corner, start) in face.enumerate() {
      for step in (-1, 0, 1) { place(line(stroke: stroke, start: start, end: rim.at(2 * corner + step))) }
    }
  })
}

#let cover = page(footer: none, margin: 16mm, rect(
  width: 100%, height: 100%, stroke: 2.5pt + accent, inset: 2mm,
  rect(width: 100%, height: 100%, stroke: .6pt + accent, inset: 16mm, align(center, {
    set par(justify: false, leading: .35em)
    set text(hyphenate: false)
    text(15pt, fill: grey, tracking: .08em, smallcaps(facts.name))
    v(1fr)
    text(50pt, weight: "bold", fill: accent, facts.title)
    v(3mm)
    text(20pt, style: "italic")[Le regole del combattimento]
    v(1fr)
    die(72mm, stroke(paint: accent, thickness: 1.6pt, join: "round", cap: "round"))
    v(1.4fr)
    if facts.author != "" { par(text(14pt)[A cura di #facts.author]) }
    if facts.site != "" { par(text(11pt, fill: grey, spelled(""))) }
    v(5mm)
    text(11pt, fill: grey, style: "italic")[Una riscrittura non ufficiale. Il gioco è dei suoi autori.]
  })),
))

#let front-pages(changes) = {
  cover
  set page(columns: 2)
  banner(heading(outlined: false, bookmarked: true)[Sommario])
  show outline.entry.where(level: 1): set text(weight: "bold")
  show outline.entry.where(level: 1): set block(above: .95em)
  set outline.entry(fill: repeat(gap: .25em, quiet[.]))
  outline(title: none, indent: 1em)
  block(breakable: false, above: 2.2em, {
    heading(level: 2, outlined: false)[Come leggere questo libretto]
    statement("rule", "Regola")[Lo dice l’originale; di nostro ci sono soltanto le parole.]
    statement("reading", "Interpretazione †")[L’originale è ambiguo o tace: è la nostra lettura.]
    statement("stand-in", "Valore provvisorio ‡")[Prende il posto di un capitolo introvabile.]
    [Una riga in fondo a ogni regola conta le nostre scelte e rimanda ai loro motivi. Ogni figura
      mostra un caso, con i valori scritti sotto: sul sito puoi cambiarli.]
  })
  if changes != [] {
    heading(level: 2, outlined: false)[Che cosa cambia in questa edizione]
    // A named edition's own values are plain text.
    context if query(<house-value>).len() > 0 [Nel testo, le regole della casa sono #dotted[segnate così].]
    changes
  }
}

#let footer = context {
  let started = query(heading.where(level: 1)).filter(it => it.location().page() <= here().page())
  let on-page = started.filter(it => it.location().page() == here().page())
  let running = on-page.at(0, default: started.at(-1, default: none))
  small[#smallcaps(facts.title) #if running != none [· #running.body]]
  h(1fr)
  text(fill: accent, weight: "bold")[#here().page()]
}

#let booklet(body) = {
  // Without a date, the same book always gives the same file.
  set document(title: facts.title, author: facts.author, date: none)
  set page(paper: "a4", margin: (x: 17mm, top: 19mm, bottom: 22mm), footer: footer)
  set columns(gutter: 8mm)
  set text(10.3pt, font: "Libertinus Serif", lang: "it", fill: ink)
  set par(justify: true, leading: .56em, spacing: .95em)
  set list(indent: .2em, marker: text(fill: accent)[•])
  show heading: set par(justify: false, leading: .4em)
  show heading: set text(11pt, hyphenate: false)
  show heading.where(level: 2): set text(13pt)
  show heading.where(level: 1): set text(20pt, fill: accent)
  show heading.where(level: 1): it => block(width: 100%, inset: (bottom: 6pt), stroke: (bottom: .8pt + accent), it)
  show raw.where(block: true): it => block(width: 100%, fill: card, inset: 6pt, it)
  body
}
