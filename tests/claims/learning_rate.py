def is_given_up(said):
    return any(text.startswith("over") for text in said.moment.tags.values())


def is_faster(said):
    return said.tag("learning rate") > said.at("right").tag("learning rate")


CLAIMS = {
    **dict.fromkeys(("right", "right_far"), lambda said: said.steps < said.at("crawl").steps),
    **dict.fromkeys(("crawl_never", "right_never"), is_given_up),
    **dict.fromkeys(("overshoots", "thrown", "rattles"), is_faster),
    "blow_up": lambda said: said.tag("learning rate") < 1.26 * said.at("zigzag").tag("learning rate"),
    "zigzag": lambda said: (
        is_faster(said) and said.tag("learning rate") < said.at("blow_up").tag("learning rate")
    ),
}
