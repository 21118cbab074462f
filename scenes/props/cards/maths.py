"""An author's formula: Typst maths, and never Typst code."""

import re

import typst

from fitreel.core.errors import OptionError
from fitreel.stage.engine.card import Card
from fitreel.stage.frame.look import symbols
from fitreel.stage.type.typst_outlines import Maths, typeset_maths

# The ways out of maths: a hash, the dollar that ends it, and the name of the standard library.
_CODE = re.compile(r"[#$]|(?<![^\W_])std(?![^\W_])")
_HOW = 'It is Typst maths, not LaTeX: write such as hat(y) = $m x + $c, 1/N sum_(i=1)^N or "words".'


def checked_formula(card: Card) -> tuple[str, Maths]:
    source, place = symbols().in_formula(card.formula), f"The formula of the card “{card.heading}”"
    if code := _CODE.search(source):
        raise OptionError(f"{place} may not hold {code[0]}. {_HOW}")
    try:
        maths = typeset_maths(source)
    except typst.TypstError as error:
        raise OptionError(f"{place} cannot be set: {error.message}. {_HOW}") from error
    if not (maths.width and maths.height):
        raise OptionError(f"{place} shows nothing. {_HOW}")
    return source, maths
