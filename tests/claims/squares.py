CLAIMS = {
    "large": lambda said: said.numbers[0] ** 2 == said.numbers[1] > said.numbers[0],
    "small": lambda said: said.numbers[1] ** 2 == said.numbers[2] < said.numbers[1],
}
