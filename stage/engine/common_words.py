"""Words that scenes share. A lesson file rewords them under "common"."""

SENTENCES = {
    "opening": "When {x} is {where}, what is {y}? Nobody measured it. Can a machine tell?",
    "opening_again": "When {x} is {where}, what will {y} be? Can a machine tell?",
    "opening_crickets": "It is {where}. How fast does a cricket chirp? Could a machine predict it?",
    "ruler": "For easy numbers, read x on a ruler: zero at {pivot}, a mark every {unit}.",
    "ruler_zero": "For easy numbers, read x on a ruler with its zero at {pivot}.",
    "ruler_unit": "For easy numbers, read x on a ruler with a mark every {unit}.",
    # A scene says these if it needs a term that no scene before it has explained.
    "about_knobs": "A line has two knobs: {c} lifts it, and {m} tilts it.",
    "about_cost": "Square its misses, and average them. That is its cost.",
    "about_valley": "Hold {c} still and turn {m}, and the cost traces a valley.",
    "about_bowl": "Over every {m} and {c}, the cost makes a bowl. This ball is our line.",
    "about_descent": "Gradient descent finds the bottom by stepping downhill.",
    "recap": "Guess a line. Score its misses. Step downhill, and repeat.",
    # A film that stops short of descent recalls only what it showed.
    "recap_guess": "So: guess a line, and it makes predictions.",
    "recap_score": "Guess a line. Score its misses. The lower the score, the better the line.",
    "closing_early": "The best line answers our question. For {where}, it predicts {answer}.",
    "closing_early_rough": "The best line answers our question. For {where}, its rough guess is {answer}.",
    "closing": "That is how a machine learns. For {where}, it predicts {answer}.",
    "closing_rough": "That is how a machine learns. For {where}, its rough guess is {answer}.",
    "closing_answered": "That is machine learning: knobs, turned until they fit the data.",
    "closing_answered_rough": "A rough fit, but that is machine learning: knobs, turned to fit the data.",
}

ALSO_FILLED = dict.fromkeys(("closing_answered", "closing_answered_rough"), "where answer")

LABELS = {
    "film_title": "How a machine learns a line",
    "film_kicker": "Linear regression and gradient descent",
    "closing_title": "Guess, score, step, repeat",
    "closing_title_early": "Back to our question",
    "recap_guess": "Guess",
    "recap_score": "Score",
    "recap_step": "Step downhill",
    "credit": "Data: {credit}",
    "sample": "Fitted on all {rows} rows; {shown} are drawn",
    "date_axis": "{x} (x is days since {date})",
    "days": "{days} days",
    "step": "step",
    "close": "{step} steps",
    "close_note": "to get within {share} of the lowest cost",
    "slope": "slope",
    "intercept": "intercept",
    "height": "height at {where}",
    "cost": "cost",
    "was": "before: {before}",
    "gradient": "gradient",
    "learning_rate": "learning rate",
    "gd": "plain descent",
    "mini_batch": "mini-batches of {size}",
    "momentum": "momentum",
    "nesterov": "Nesterov",
    "rmsprop": "RMSProp",
    "adam": "Adam",
}
