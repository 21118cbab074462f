CLAIMS = {
    "climb_threads": lambda said: (
        said.tag("cost on seen dots") == 0 < said.at("line").tag("cost on seen dots")
    ),
    "climb_closer": lambda said: 0 < said.tag("cost on seen dots") < said.at("line").tag("cost on seen dots"),
    "climb_level": lambda said: (
        said.tag("cost on seen dots") >= 0.79 * said.at("line").tag("cost on seen dots")
    ),
    **dict.fromkeys(
        ("test_overfits", "test_one_miss"),
        lambda said: said.tag("cost on unseen dots") > said.tag("a line's cost"),
    ),
    "test_holds": lambda said: said.tag("cost on unseen dots") <= 1.25 * said.tag("a line's cost"),
    "best_line": lambda said: said.moment.after("degree") == [1],
    "best_curve": lambda said: said.numbers == said.moment.after("degree") > [1],
}
