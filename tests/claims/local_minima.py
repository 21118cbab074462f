CLAIMS = {
    "stuck": lambda said: 0 < said.numbers[0] == said.tag("lowest of all") < 10,
    "ended": lambda said: said.numbers[0] == said.tag("lowest of all"),
}
