CLAIMS = {
    **dict.fromkeys(("right", "right_far"), lambda said: said.steps < said.at("crawl").steps),
    "zigzag": lambda said: (
        said.at("right").tag("learning rate")
        < said.tag("learning rate")
        < said.at("blow_up").tag("learning rate")
    ),
}
