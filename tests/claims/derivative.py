CLAIMS = {
    "positive": lambda said: said.tag("derivative") > 0,
    "negative": lambda said: said.tag("derivative") < 0,
    "stopped": lambda said: said.tag("derivative") != 0,
    "arrived": lambda said: said.tag("derivative") == 0,
}
